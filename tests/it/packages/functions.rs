//! What each function is for and what it is given. Its options come from the library.

use repliq::arrays::{ArrayFunction, Asks, array_functions};
use repliq::request::{Described, Findings, commands};
use repliq::{
    Answer, Calibration, Comparison, Diagnosis, Frame, Pool, ReplicationPlan, StudyPlan,
    TableSummary, Weighing,
};
use schemars::{JsonSchema, SchemaGenerator};

pub struct Function {
    pub name: &'static str,
    /// One line, and then the rest.
    pub about: (&'static str, &'static str),
    pub inputs: Vec<Input>,
    pub options: Vec<Described>,
    pub gives: Gives,
    /// An example in R, which `R CMD check` runs.
    pub example: String,
}

pub enum Gives {
    /// An answer of the class with this name.
    Answer(String),
    /// One number for each result. The argument that sets the size or the target, and the level's.
    Numbers([Option<&'static str>; 2]),
    Frame,
}

/// An argument that is not an option. The packages read it as its name says.
#[derive(Clone, Copy)]
pub struct Input {
    pub name: &'static str,
    pub python_type: &'static str,
    pub required: bool,
    help: &'static str,
}

impl Input {
    /// `models` names the tests and fits that the language has.
    pub fn help(&self, models: &str) -> String {
        self.help.replace("MODELS", models)
    }
}

const fn input(name: &'static str, python_type: &'static str, help: &'static str) -> Input {
    Input { name, python_type, required: true, help }
}

const fn optional(name: &'static str, python_type: &'static str, help: &'static str) -> Input {
    Input { name, python_type, required: false, help }
}

const RESULT: Input = input(
    "result",
    "object",
    "A result as it was printed, in which P values are two-sided unless it says otherwise; MODELS; \
     an earlier answer; or numbers named from measure, estimate, se, lower, upper, level, r, z, t, \
     chi_square, f, df, df2, p, one_sided, n and null",
);
const TERM: Input =
    optional("term", "str | int", "A fitted model's coefficient, if it has several");
const P: Input = optional("p", "ArrayLike", "Two-sided P values");
const Z: Input =
    optional("z", "ArrayLike", "Normal deviates, in place of p; their sign is ignored");
const SIZE: Input = optional(
    "relative_size",
    "ArrayLike",
    "The repeat's size as a multiple of the original's, which may be infinite (default 1)",
);
const TARGET: Input = optional("target", "ArrayLike", "The probability to reach (default 0.8)");
const ALPHA: Input =
    optional("alpha", "ArrayLike", "The repeat's two-sided significance level (default 0.05)");

const ANNOTATES: &str = "The usual columns are recognised by name, such as p, z, estimate with se, or \
    a ratio with its limits, and a relative_size column sets each repeat's size. By default it adds \
    prob_true_direction, prob_same_sign, prob_significant, track_same_sign, track_significant and \
    repliq_status, which says why a row has no answer.";

pub fn all(schemas: &mut SchemaGenerator) -> Vec<Function> {
    let annotate = Function {
        name: "annotate",
        about: ("Add the answers for each row to a data frame", ANNOTATES),
        inputs: vec![input("frame", "Frame", "A data frame with a result in each row")],
        options: Frame::options().describe(),
        gives: Gives::Frame,
        example: "annotate(data.frame(estimate = c(0.5, -1.2), se = c(0.2, 0.7)))".into(),
    };
    let commands = commands().iter().map(|own| command(own.name, own.options.describe(), schemas));
    commands.chain([annotate]).chain(array_functions().iter().map(array_function)).collect()
}

fn class<T: JsonSchema>(schemas: &mut SchemaGenerator) -> String {
    super::answers::class_name(schemas.subschema_for::<T>().as_value()).expect("it is a struct")
}

fn command(name: &'static str, options: Vec<Described>, schemas: &mut SchemaGenerator) -> Function {
    let (about, inputs, class, example) = match name {
        "assess" => (
            (
                "Will this result replicate?",
                "Gives the probabilities that the true effect lies on the observed side or in a range, \
                 that a repeat points the same way, and that it is significant again: Llewelyn's, which \
                 assume an unbiased study, and those of the track record of real replications.",
            ),
            vec![RESULT, TERM],
            class::<Answer>(schemas),
            "assess(\"HR 0.80 (95% CI 0.65 to 0.98)\", relative_size = 2)\n\
             assess(lm(mpg ~ wt + hp, mtcars), term = \"hp\")$llewelyn$significant",
        ),
        "assess_data" => (
            (
                "Assess raw observations",
                "Answers as assess does, for one sample, pairs or two groups.",
            ),
            vec![input("data", "object", "Numbers, a data frame, or the name of a table's file")],
            class::<Answer>(schemas),
            "assess_data(ToothGrowth, columns = \"len\", group_by = \"supp\")",
        ),
        "plan_study" => (
            (
                "Plan a first study",
                "Gives the size that an assumed effect needs for classical power, for the study itself and \
                 for its replication; or the probabilities at given sizes.",
            ),
            vec![],
            class::<StudyPlan>(schemas),
            "plan_study(design = \"parallel\", effect = 5, sd = 10)",
        ),
        "plan_replication" => (
            (
                "Plan the replication of a finished study",
                "Gives, under each model, the size that reaches the target and the most that any size reaches.",
            ),
            vec![RESULT, TERM],
            class::<ReplicationPlan>(schemas),
            "plan_replication(\"P = 0.01, n = 100\")",
        ),
        "pool" => (
            (
                "Pool several studies of one question",
                "Gives an assessment of the studies together, and beside it a random-effects estimate.",
            ),
            vec![
                input(
                    "results",
                    "object",
                    "Several results, each as assess takes it; or a data frame of studies, or its file",
                ),
                TERM,
            ],
            class::<Pool>(schemas),
            "pool(c(\"HR 0.80 (95% CI 0.65 to 0.98)\", \"HR 0.85 (95% CI 0.70 to 1.03)\"))",
        ),
        "compare" => (
            (
                "Compare a replication with its original",
                "Says how well each model forecast it, and gives the sceptical P values and the test of a difference.",
            ),
            vec![
                Input { name: "original", ..RESULT },
                input("replication", "object", "Its replication, likewise"),
                TERM,
            ],
            class::<Comparison>(schemas),
            "compare(\"b = 0.50, SE = 0.20\", \"b = 0.30, SE = 0.12\")",
        ),
        "weigh" => (
            (
                "Weigh rival explanations of a finding",
                "Gives the least probability of one explanation, from the findings that tell against the others.",
            ),
            vec![input("case", "File", "The case as TOML, or the name of its file")],
            class::<Weighing>(schemas),
            "weigh('\nlead = \"The drug worked\"\nunlisted = 0.1\n\
             explanation = [{name = \"Real\", probability = 0.6}, {name = \"Bias\", probability = 0.3}]\n\
             finding = [{name = \"It held when blinded\", given = {Real = 0.9, Bias = 0.1}}]\n')",
        ),
        "diagnose" => (
            (
                "Will a patient's test result replicate?",
                "Gives the probabilities that the true value, and a repeated test, lie beyond a threshold or in a range.",
            ),
            vec![input(
                "measurements",
                "ArrayLike",
                "One or more results of the same test on one patient",
            )],
            class::<Diagnosis>(schemas),
            "diagnose(c(24, 31, 27), cv = 0.3, threshold = 20)",
        ),
        "scan" => (
            (
                "Find and assess every result in a text",
                "Reads prose, and files of text, Markdown, HTML, JATS XML, docx, PDF or JSON Lines.",
            ),
            vec![input(
                "documents",
                "File | Sequence[File]",
                "Texts, or the names of files or folders",
            )],
            class::<Findings>(schemas),
            "found <- repliq_scan(\"Fewer died (HR 0.80, 95% CI 0.65 to 0.98), and pain fell (P < 0.001).\")\n\
             as.data.frame(found)[c(\"text\", \"llewelyn.significant\")]",
        ),
        "calibrate" => (
            (
                "Score every model on pairs of originals and repeats",
                "Each row has estimate, se, rep_estimate and rep_se; or z, rep_z and relative_size; or p, \
                 rep_p, same_sign, n and rep_n. It can also fit a track record to them.",
            ),
            vec![input("pairs", "object", "A data frame, or the names of files")],
            class::<Calibration>(schemas),
            "z <- rnorm(100, mean = 2)\n\
             calibrate(data.frame(z, rep_z = rnorm(100, z / 2), relative_size = 1))",
        ),
        "table" => (
            ("Copy a table's file with the answers for each row", ANNOTATES),
            vec![
                input(
                    "input",
                    "File",
                    "The table: delimited text, a workbook or Parquet, of any size",
                ),
                input("output", "File", "The file to write, whose name settles its format"),
            ],
            class::<TableSummary>(schemas),
            "file <- tempfile(fileext = \".csv\")\nwriteLines(c(\"study,p\", \"Lee,0.03\"), file)\n\
             repliq_table(file, file)\nread.csv(file)",
        ),
        _ => panic!("describe the command {name} here"),
    };
    Function { name, about, inputs, options, gives: Gives::Answer(class), example: example.into() }
}

fn array_function(function: &ArrayFunction) -> Function {
    let (title, settings) = match function.asks {
        Asks::TrueDirection => {
            ("The probability that the true effect is on the observed side", [None, None])
        }
        Asks::SameSign => ("The probability that a repeat points the same way", [Some(SIZE), None]),
        Asks::Significant => {
            ("The probability that a repeat is significant again", [Some(SIZE), Some(ALPHA)])
        }
        Asks::RequiredSize => (
            "The relative size that a repeat needs to be significant; infinite if none will do",
            [Some(TARGET), Some(ALPHA)],
        ),
    };
    let basis = match function.name.starts_with("track") {
        true => "For each of many results, by the track record of real replications.",
        false => {
            "For each of many results, by default under Llewelyn's model, which assumes an unbiased study."
        }
    };
    Function {
        name: function.name,
        about: (title, basis),
        inputs: [P, Z].into_iter().chain(settings.into_iter().flatten()).collect(),
        options: function.options.describe(),
        gives: Gives::Numbers(settings.map(|input| input.map(|input| input.name))),
        example: format!("{0}(c(0.05, 0.001, NA))\n{0}(z = 2:4)", function.name),
    }
}
