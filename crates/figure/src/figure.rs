//! What a figure holds, before it is laid out.

use crate::{Axis, Look};

/// An x and a y, each on its axis's working scale.
pub type Point = (f64, f64);

/// Panels, one above another, between a title and some notes.
#[derive(Debug, Clone, PartialEq)]
pub struct Figure {
    pub(crate) title: String,
    pub(crate) panels: Vec<Panel>,
    pub(crate) notes: Vec<String>,
}

/// One x axis with what is drawn along it, and the key beneath.
#[derive(Debug, Clone, PartialEq)]
pub struct Panel {
    pub(crate) heading: String,
    pub(crate) x: Axis,
    /// Without one, the panel is its `rows`.
    pub(crate) y: Option<Axis>,
    pub(crate) height: f64,
    pub(crate) marks: Vec<Mark>,
    pub(crate) rows: Vec<Row>,
    pub(crate) rules: Vec<(f64, String)>,
    /// The headers of the values in the rows or, if there are no rows, in the key.
    pub(crate) columns: Vec<String>,
    pub(crate) key: Vec<Entry>,
}

/// One line of a forest plot or a bar chart. Its y runs from −1 to 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    pub(crate) label: String,
    pub(crate) values: Vec<String>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) is_bold: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Mark {
    pub look: Look,
    pub points: Vec<Point>,
}

/// One line of a key.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Entry {
    pub look: Look,
    pub label: String,
    pub values: Vec<String>,
}

impl Figure {
    /// A figure with no panel yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), panels: Vec::new(), notes: Vec::new() }
    }

    /// Adds a panel beneath the others.
    #[must_use]
    pub fn panel(mut self, panel: impl Into<Option<Panel>>) -> Self {
        self.panels.extend(panel.into());
        self
    }

    /// Adds a sentence to the small print.
    #[must_use]
    pub fn note(mut self, note: impl Into<Option<String>>) -> Self {
        self.notes.extend(note.into());
        self
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What it shows, with its figures, for those who cannot see it.
    pub fn description(&self) -> String {
        let panels = self.panels.iter().flat_map(Panel::sentences);
        panels.chain(self.notes.iter().cloned()).collect::<Vec<_>>().join(" ")
    }
}

impl Panel {
    /// A panel of curves, areas and points.
    pub fn plot(x: Axis, y: Axis) -> Self {
        Self { y: Some(y), ..Self::of_rows(x, Vec::new()) }
    }

    /// A panel of labelled rows.
    pub fn of_rows(x: Axis, rows: Vec<Row>) -> Self {
        Self {
            heading: String::new(),
            x,
            y: None,
            height: 280.0,
            marks: Vec::new(),
            rows,
            rules: Vec::new(),
            columns: Vec::new(),
            key: Vec::new(),
        }
    }

    /// Sets the line above it.
    #[must_use]
    pub fn heading(self, heading: impl Into<String>) -> Self {
        Self { heading: heading.into(), ..self }
    }

    /// Sets the height of a plot in pixels. It is never drawn higher than it is wide.
    #[must_use]
    pub fn height(self, height: f64) -> Self {
        Self { height, ..self }
    }

    /// Sets the headers of the values in its rows or, in a plot, of those in its key.
    #[must_use]
    pub fn columns(self, headers: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { columns: headers.into_iter().map(Into::into).collect(), ..self }
    }

    /// Draws `points` over what is there already.
    pub fn mark(&mut self, look: Look, points: impl IntoIterator<Item = Point>) {
        self.marks.push(Mark { look, points: points.into_iter().collect() });
    }

    /// Draws `points`, and names them in the key.
    pub fn series(
        &mut self,
        label: impl Into<String>,
        look: Look,
        points: impl IntoIterator<Item = Point>,
    ) {
        self.mark(look, points);
        self.key(label, look, []);
    }

    /// Says in the key what `look` means, with a value for each column.
    pub fn key(
        &mut self,
        label: impl Into<String>,
        look: Look,
        values: impl IntoIterator<Item = String>,
    ) {
        self.key.push(Entry { look, label: label.into(), values: values.into_iter().collect() });
    }

    /// Draws an upright line at `x` with `label` above it, if `x` is on the axis.
    pub fn rule(&mut self, x: f64, label: impl Into<String>) {
        if self.x.holds(x) {
            self.rules.push((x, label.into()));
        }
    }

    fn sentences(&self) -> Vec<String> {
        const MOST_ROWS: usize = 30;
        let with_values = |label: &str, values: &[String]| {
            let headers = self.columns.iter().map(String::as_str).chain(std::iter::repeat(""));
            let values = values.iter().zip(headers).filter(|(value, _)| !value.is_empty());
            let named =
                values.map(|(value, header)| format!("; {}", [header, value].join(" ").trim()));
            format!("{label}{}.", named.collect::<String>().replacen(';', ":", 1))
        };
        let up =
            self.y.iter().filter(|y| !y.label.is_empty()).map(|y| format!(" Up: {}.", y.label));
        let mut sentences =
            Vec::from_iter((!self.heading.is_empty()).then(|| with_values(&self.heading, &[])));
        sentences.push(format!("Across: {}.{}", self.x.label, up.collect::<String>()));
        let is_short = self.rows.len() <= MOST_ROWS;
        if !is_short {
            sentences.push(format!("There are {} rows.", self.rows.len()));
        }
        let rows = self.rows.iter().filter(|row| is_short || row.is_bold);
        sentences.extend(rows.take(MOST_ROWS).map(|row| with_values(&row.label, &row.values)));
        sentences.extend(self.key.iter().map(|entry| with_values(&entry.label, &entry.values)));
        sentences
    }
}

impl Row {
    /// A row with a value for each of the panel's columns.
    pub fn new(label: impl Into<String>, values: impl IntoIterator<Item = String>) -> Self {
        let values = values.into_iter().collect();
        Self { label: label.into(), values, marks: Vec::new(), is_bold: false }
    }

    /// Makes it stand out, as a summary does.
    #[must_use]
    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    /// Draws `points` in it.
    #[must_use]
    pub fn mark(mut self, look: Look, points: impl IntoIterator<Item = Point>) -> Self {
        self.marks.push(Mark { look, points: points.into_iter().collect() });
        self
    }

    /// Draws a bar in it.
    #[must_use]
    pub fn bar(self, look: Look, from: f64, to: f64) -> Self {
        self.mark(look, [(from, -0.6), (from, 0.6), (to, 0.6), (to, -0.6)])
    }
}
