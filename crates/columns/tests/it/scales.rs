//! The rest of a row decides the scale of its estimate and SE, and the level of its limits.

use repliq_columns::{Choices, Columns};
use repliq_core::reading::Reading;
use repliq_math::normal;
use repliq_sheets::{Source, Table};

use crate::{Options, annotate};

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
