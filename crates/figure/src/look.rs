//! Colours, dashes and markers.

/// A colour that shows on both white and near-black, mostly from Okabe and Ito's set for
/// colour-blind readers. Each has its own dash and marker, so colour never stands alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    /// For Llewelyn's figures and the true value.
    Blue,
    /// For the repeat.
    Vermilion,
    /// For the track record.
    Green,
    /// For further series.
    Purple,
    /// For further series.
    Ochre,
    /// For references, such as a target.
    Grey,
    /// The colour of the text.
    Text,
}

/// The pattern of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dash {
    /// Unbroken.
    Solid,
    /// Short dashes.
    Dashed,
    /// Long dashes.
    Long,
    /// Dots.
    Dotted,
    /// A dash, then a dot.
    DashDot,
    /// A dash, then two dots.
    DashDotDot,
}

/// The shape of a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Marker {
    /// A filled circle.
    Dot,
    /// An open circle.
    Ring,
    /// A square.
    Square,
    /// A square on its corner.
    Diamond,
    /// A triangle that points up.
    Triangle,
    /// A triangle that points left, for what runs on that way.
    Left,
    /// A triangle that points right.
    Right,
}

/// How a list of points is drawn. A point that is not finite ends one line or area and starts the next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Look {
    /// Joined by a line of this width in pixels.
    Line(Ink, Dash, f64),
    /// As the corners of an area of this opacity.
    Fill(Ink, f64),
    /// As markers of this radius in pixels.
    Points(Ink, Marker, f64),
}

impl Look {
    /// A curve, in its ink's own dash.
    pub fn line(ink: Ink) -> Self {
        let dash = match ink {
            Ink::Blue | Ink::Text => Dash::Solid,
            Ink::Vermilion => Dash::Dashed,
            Ink::Green => Dash::Long,
            Ink::Purple => Dash::DashDot,
            Ink::Ochre => Dash::DashDotDot,
            Ink::Grey => Dash::Dotted,
        };
        Self::Line(ink, dash, 2.0)
    }

    /// An interval or a reference line.
    pub fn thin(ink: Ink) -> Self {
        Self::Line(ink, Dash::Solid, 1.25)
    }

    /// Points, in their ink's own marker.
    pub fn points(ink: Ink) -> Self {
        let marker = match ink {
            Ink::Blue => Marker::Dot,
            Ink::Vermilion | Ink::Ochre => Marker::Triangle,
            Ink::Green | Ink::Text => Marker::Square,
            Ink::Purple => Marker::Diamond,
            Ink::Grey => Marker::Ring,
        };
        Self::Points(ink, marker, 4.0)
    }
}

impl Ink {
    pub(crate) fn colour(self) -> &'static str {
        match self {
            Self::Blue => "#1a7fc1",
            Self::Vermilion => "#d55e00",
            Self::Green => "#009e73",
            Self::Purple => "#c46fa0",
            Self::Ochre => "#b08a00",
            Self::Grey => "#808080",
            Self::Text => "currentColor",
        }
    }
}

impl Dash {
    pub(crate) fn pattern(self) -> Option<&'static str> {
        match self {
            Self::Solid => None,
            Self::Dashed => Some("5 3"),
            Self::Long => Some("12 4"),
            Self::Dotted => Some("2 3"),
            Self::DashDot => Some("8 3 2 3"),
            Self::DashDotDot => Some("8 2 2 2 2 2"),
        }
    }
}
