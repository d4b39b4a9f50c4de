//! The rest of a row decides the scale of its estimate and SE, and the level of its limits.

use repliq_columns::{Choices, Columns};
use repliq_core::reading::Reading;
use repliq_math::normal;
use repliq_sheets::{Source, Table};

use crate::{Options, annotate};

const LIFELINES: &str = "coef,exp(coef),se(coef),coef lower 95%,coef upper 95%,\
    exp(coef) lower 95%,exp(coef) upper 95%,z,p,-log2(p)";
const BROOM: &str = "estimate,std.error,statistic,p.value,conf.low,conf.high";

fn row(header: &str, cells: &str) -> serde_json::Value {
    let options = Options { add: "default,z", ..Options::default() };
    annotate(&format!("term,{header}\ntrt,{cells}\n"), &options).unwrap().rows.remove(0)
}

#[test]
fn an_estimate_is_read_on_the_scale_that_its_row_shows() {
    for (header, cells, z, status) in [
        ("estimate,std.error,conf.low,conf.high", "0.80,0.105,0.65,0.98", -2.13, "ok"),
        ("estimate,se,95% CI", "0.80,0.105,0.65 to 0.98", -2.13, "ok"),
        ("estimate,std.error,statistic,p.value", "0.80,0.105,-2.13,0.033", -2.13, "ok"),
        (BROOM, "0.80,0.105,-2.13,0.033,0.65,0.98", -2.13, "ok"),
        (BROOM, "0.90,0.06,-1.76,0.079,0.80,1.01", -1.76, "ok"),
        (BROOM, "0.80,0.105,7.62,2.6e-14,0.59,1.01", 7.62, "ok"),
        ("estimate,se,lower,upper", "5.0,0.1,4.8,5.2", 50.0, "ok"),
        ("OR,SE,lower,upper", "2.1,0.63,1.17,3.78", 2.48, "ok: se_disagrees"),
        ("OR,SE,lower,upper", "1.200,0.120,0.986,1.460", 1.82, "ok: se_disagrees"),
        ("OR,SE,lower,upper", "2.1,0.30,1.17,3.78", 2.47, "ok"),
        ("OR,SE,statistic", "2.1,0.63,2.47", 2.47, "ok"),
        ("OR,SE,P", "2.1,0.63,0.013", 2.47, "ok"),
        ("OR,SE,P", "2.1,0.30,0.013", 2.47, "ok"),
        ("OR,SE", "2.1,0.30", 2.47, "ok"),
        ("estimate,std.error,p.value", "0.80,0.105,0.033", -2.13, "ok"),
        ("estimate,std.error,p.value", "4.0,1.2,3.8e-6", 4.62, "ok"),
        ("estimate,std.error,p.value", "2.50,1.00,0.0465", 1.99, "ok: t_assumed"),
        ("HR,IC95% inf,IC95% sup", "0.80,0.65,0.98", -2.13, "ok"),
        ("OR,X2.5..,X97.5..", "0.80,0.65,0.98", -2.13, "ok"),
        ("Estimate,Std. Error,t value", "-1.58,0.389,-4.06", -4.06, "ok: no_df"),
        ("p.value,alternative", "0.025,less", 1.96, "ok"),
        ("p.value,alternative", "0.05,two.sided", 1.96, "ok"),
        (LIFELINES, "-0.379,0.684,0.191,-0.755,-0.004,0.470,0.996,-1.98,0.047,4.4", -1.98, "ok"),
        ("B,Std. Error,Beta,t,Sig.", "12.0,2.0,0.52,6.0,.000", 6.0, "ok"),
        ("Coefficient (SE)", "0.25** (0.10)", 2.5, "ok"),
        ("VE (95% CI)", "62% (41 to 76)", -4.22, "ok"),
        ("VE (%),Lower,Upper", "62,41,76", -4.22, "ok"),
        ("HR,90% CI,", "0.80,0.65,0.98", -1.79, "ok"),
        ("MD,SE,lower,upper", "2.0,5.0,0.04,3.96", 2.0, "ok: se_disagrees"),
        ("beta,se,OR,lower,upper", "0.742,0.300,2.1,1.17,3.78", 2.47, "ok"),
        ("beta,se,lower,upper", "1.000,0.600,0.84,8.81", 1.67, "ok"),
        ("HR,95% CI", "0.80,0.65 to 0.98", -2.13, "ok"),
        ("yi,ci.lb,ci.ub", "0.411,0.134,1.257", -1.56, "ok: measure_inferred"),
        ("log2FoldChange,lfcSE,pvalue,padj", "-0.2000,0.2000,0.0455,0.2", -2.0, "ok"),
        ("HR,lower,upper,CI level", "0.80,0.65,0.98,90", -1.79, "ok"),
        ("HR,lower,upper,level", "0.80,0.65,0.98,0.99", -2.80, "ok"),
        ("HR,lower,upper,CI", "0.80,0.65,0.98,90%", -1.79, "ok"),
        ("HR,lower,upper,level", "0.80,0.65,0.98,2", -2.13, "ok"),
        ("result,level", "HR 0.80 (0.65 to 0.98),90", -1.79, "ok"),
    ] {
        let (row, context) = (row(header, cells), format!("{header}: {cells}"));
        assert_eq!(row["repliq_status"], status, "{context}");
        let found = row["repliq_z"].as_f64().unwrap();
        assert!((found - z).abs() < 0.015, "{context}: {found}");
        let direction = row["prob_true_direction"].as_f64().unwrap();
        assert!((direction - normal::cdf(found.abs())).abs() < 1e-9, "{context}");
    }
}

#[test]
fn the_effect_that_is_pooled_has_the_same_scale() {
    for (header, cells, z) in [
        (BROOM, "0.90,0.06,-1.76,0.079,0.80,1.01", -1.76),
        ("HR,SE,lower,upper", "2.1,0.63,1.17,3.78", 2.48),
        ("Odds ratio,Std. err.,z", "2.1,0.63,2.47", 2.47),
        ("OR,SE,z", "2.1,0.30,2.47", 2.47),
        ("OR,SE,P", "2.1,0.63,0.013", 2.47),
        ("estimate,se,p", "0.80,0.105,0.033", -2.13),
    ] {
        let file = Source::bytes(format!("term,{header}\ntrt,{cells}\n"));
        let table = Table::read(file, &Columns::hints(&[])).unwrap();
        let ((block, index), decimal) =
            (table.rows().next().unwrap().place(), table.layout().decimal);
        let columns = Columns::resolve(table.header(), Some(block), decimal, &Choices::default());
        let effect = columns.unwrap().effect(block, index).unwrap().unwrap();
        let found = Reading::new(&effect, &Default::default()).unwrap().evidence.z();
        assert!((found - z).abs() < 0.015, "{header}: {found}");
    }
}

#[test]
fn a_row_that_does_not_show_what_it_tests_is_refused() {
    for (header, cells, status) in [
        ("estimate,se,lower,upper", "1.02,0.03,0.96,1.08", "ambiguous"),
        ("VE,lower,upper", "0.62,0.41,0.76", "ambiguous"),
        ("beta,se,lower,upper", "0.5,0.1,-0.7,-0.3", "impossible"),
        ("HR,lower,upper,CI level", "0.80,0.65,0.98,high", "unreadable"),
        ("measure,estimate,lower,upper", "prevalence,0.20,0.15,0.25", "incomplete"),
        ("measure,estimate,se", "Sensitivity,0.80,0.05", "incomplete"),
        ("prevalence estimate,prevalence se", "0.20,0.02", "incomplete"),
    ] {
        let row = row(header, cells);
        assert!(row["repliq_status"].as_str().unwrap().starts_with(status), "{row}");
    }
}

fn deviates(file: &str, columns: &[&str]) -> repliq_core::Result<Vec<String>> {
    let table = annotate(file, &Options { columns, add: "z", ..Options::default() })?;
    Ok(table.rows.iter().map(|row| format!("{:.1}", row["repliq_z"].as_f64().unwrap())).collect())
}

#[test]
fn rows_that_show_their_scale_speak_for_the_others() {
    for file in [
        "OR,SE,P\n2.1,0.63,0.013\n4.0,1.2,<0.001\n2.0,1.0,\n",
        "estimate,se,p\n2.1,0.30,0.013\n4.0,0.3,<0.001\n2.0,0.5,\n",
    ] {
        assert_eq!(deviates(file, &[]).unwrap(), ["2.5", "4.6", "1.4"], "{file}");
    }
}

#[test]
fn limits_that_show_a_ratio_speak_for_those_that_do_not() {
    let file = "effect size,lower,upper\n0.80,0.65,0.98\n0.95,0.90,1.00\n";
    assert_eq!(deviates(file, &[]).unwrap(), ["-2.1", "-1.9"]);
}

#[test]
fn a_scale_in_doubt_is_refused_with_the_options_that_settle_it() {
    let stata = "Odds ratio,Std. err.\n2.1,0.63\n";
    let broom = "estimate,se\n0.8,0.1\n1.2,0.1\n0.9,0.2\n";
    for (file, option, z) in [
        (stata, "ratio_se=Std. err.", "2.5"),
        (stata, "se=Std. err.", "1.2"),
        (broom, "ratio=estimate", "-2.2"),
        (broom, "difference=estimate", "8.0"),
    ] {
        assert!(deviates(file, &[]).unwrap_err().help.unwrap().contains(&format!("\"{option}\"")));
        assert_eq!(deviates(file, &[option]).unwrap()[0], z, "{option}");
    }
}

#[test]
fn a_named_column_takes_its_own_models_interval() {
    let file = "OR,95% CI,OR,95% CI\n2.0,1.0 to 4.0,0.80,0.65 to 0.98\n";
    assert_eq!(deviates(file, &["ratio=3"]).unwrap(), ["-2.1"]);
}
