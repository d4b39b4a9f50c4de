use repliq_core::ErrorCode;

use crate::{Options, annotate};

fn sources(header: &str, columns: &[&str]) -> repliq_core::Result<String> {
    let file = format!("{}\n", header.replace(' ', "\t").replace('~', " "));
    Ok(annotate(&file, &Options { columns, ..Options::default() })?.sources.join("; "))
}

#[test]
fn the_headers_of_programs_are_known() {
    for (program, header, expected) in [
        (
            "PLINK --assoc",
            "CHR SNP BP A1 F_A F_U A2 CHISQ P OR SE L95 U95",
            "OR + SE; OR + L95 + U95; P",
        ),
        (
            "PLINK --logistic",
            "CHR SNP BP A1 TEST NMISS OR SE L95 U95 STAT P",
            "OR + SE; OR + L95 + U95; P",
        ),
        ("PLINK --meta-analysis", "CHR BP SNP A1 A2 N P P(R) OR OR(R) Q I", "P"),
        ("BOLT-LMM", "SNP P_LINREG BETA SE P_BOLT_LMM_INF P_BOLT_LMM", "BETA + SE; P_BOLT_LMM"),
        ("PLINK --linear", "CHR SNP BP A1 TEST NMISS BETA STAT P", "P"),
        ("PLINK .qassoc", "CHR SNP BP NMISS BETA SE R2 T P", "BETA + SE; P"),
        ("PLINK --adjust", "CHR SNP UNADJ GC BONF HOLM SIDAK_SS FDR_BH", "UNADJ"),
        (
            "PLINK 2",
            "#CHROM POS ID A1 TEST OBS_CT OR LOG(OR)_SE Z_STAT NEG_LOG10_P",
            "OR + LOG(OR)_SE; Z_STAT; NEG_LOG10_P",
        ),
        (
            "REGENIE",
            "CHROM GENPOS ID A1FREQ N TEST BETA SE CHISQ LOG10P EXTRA",
            "BETA + SE; LOG10P",
        ),
        (
            "SAIGE",
            "CHR POS BETA SE Tstat var p.value p.value.NA Is.SPA N_case N_ctrl",
            "BETA + SE; p.value",
        ),
        (
            "METAL",
            "MarkerName Freq1 FreqSE Effect StdErr P-value HetChiSq HetDf HetPVal",
            "Effect + StdErr; P-value",
        ),
        ("METAL by size", "MarkerName Weight Zscore log(P) Direction", "Zscore; log(P)"),
        (
            "GWAS-SSF",
            "chromosome odds_ratio standard_error neg_log_10_p_value ci_upper ci_lower",
            "odds_ratio + standard_error; odds_ratio + ci_lower + ci_upper; neg_log_10_p_value",
        ),
        (
            "metafor",
            "trial yi vi sei zi pval ci.lb ci.ub",
            "yi + sei; zi; yi + ci.lb + ci.ub; pval",
        ),
        ("metafor counts", "ai bi ci di", "ai + bi + ci + di"),
        ("metafor means", "m1i sd1i n1i m2i sd2i n2i", "m1i + sd1i + n1i + m2i + sd2i + n2i"),
        ("meta", "event.e n.e event.c n.c", "event.e + n.e + event.c + n.c"),
        (
            "broom",
            "term estimate std.error statistic p.value conf.low conf.high",
            "estimate + std.error; estimate + conf.low + conf.high; p.value",
        ),
        ("limma", "logFC AveExpr t P.Value adj.P.Val B", "P.Value"),
        (
            "DESeq2",
            "baseMean log2FoldChange lfcSE stat pvalue padj",
            "log2FoldChange + lfcSE; pvalue",
        ),
        (
            "R",
            "Estimate Std.~Error df t~value Pr(>|t|)",
            "Estimate + Std. Error + df; t value + df; Pr(>|t|)",
        ),
        (
            "limma with limits",
            "logFC CI.L CI.R AveExpr t P.Value B",
            "logFC + CI.L + CI.R; P.Value",
        ),
        ("SPSS", "B S.E. Wald df Sig.", "B + S.E.; Wald + df; Sig."),
        (
            "a reviewer",
            "Study Adjusted~HR Lower~95%~CI Upper~95%~CI",
            "Adjusted HR + Lower 95% CI + Upper 95% CI",
        ),
        ("a reviewer", "Study HR~(95%~CI) P~value~(two-sided)", "HR (95% CI); P value (two-sided)"),
        ("a reviewer", "project original_pval p_male age_z", "original_pval"),
        ("brain imaging", "x y z p", "p"),
    ] {
        assert_eq!(sources(header, &[]).as_deref(), Ok(expected), "{program}");
    }
}

#[test]
fn named_columns_bring_their_own_family() {
    let header = "id beta_orig se_orig p_orig beta_rep se_rep p_rep n";
    assert_eq!(sources(header, &["estimate=beta_rep"]).unwrap(), "beta_rep + se_rep");
    assert_eq!(sources(header, &["P=P ORIG"]).unwrap(), "p_orig");
    assert_eq!(sources(header, &["z=1"]).unwrap(), "id");
    assert_eq!(sources("gain se", &["difference=gain"]).unwrap(), "gain + se");
}

#[test]
fn a_refusal_lists_the_candidates_or_what_is_lacking() {
    for (header, columns, code, words) in [
        (
            "original_p replication_p",
            &[][..],
            ErrorCode::Ambiguous,
            "`p=original_p`, `p=replication_p`",
        ),
        ("id P p-value", &[], ErrorCode::Ambiguous, "`P`, `p-value`"),
        ("id p p", &[], ErrorCode::Ambiguous, "\"p=2\""),
        ("OR HR se", &[], ErrorCode::Ambiguous, "`OR`, `HR`"),
        ("gene padj", &[], ErrorCode::Incomplete, "`padj` is an adjusted P"),
        ("gene FDR-adjusted~P~value", &[], ErrorCode::Incomplete, "is an adjusted P"),
        ("id t", &[], ErrorCode::Incomplete, "without df"),
        ("name age", &[], ErrorCode::Incomplete, "`name`, `age`"),
        ("id p", &["p=q"], ErrorCode::Unreadable, "no column `q`"),
        ("id p", &["pea=p"], ErrorCode::Unreadable, "one of p, "),
    ] {
        let error = sources(header, columns).unwrap_err();
        assert!(error.code == code && error.to_string().contains(words), "{header}: {error:?}");
    }
}
