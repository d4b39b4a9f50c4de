//! The flat-prior distribution of a true value, on its working scale.

use std::sync::Arc;

use repliq_math::{
    Beta, BetaContrast, Correlation, Distribution, Link, LogitNormal, Noncentrality,
    StandardNormal, Student, Tail,
};

use super::Product;

/// The form of a [`Posterior`] before it is moved and stretched.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// An estimate whose standard error is taken as known.
    Normal,
    /// An estimate whose standard error comes from the sample.
    Student(Student),
    /// One proportion.
    Proportion(Beta),
    /// A proportion that is known by its interval, and stretched to 100 if it is in per cent.
    Share(LogitNormal),
    /// Two proportions.
    TwoProportions(BetaContrast),
    /// A correlation, on Fisher's scale.
    Correlation(Correlation),
    /// A standardised difference, in standard errors.
    Standardised(Noncentrality),
    /// Results of mixed kinds multiplied together, or a result and a table of weights.
    Product(Arc<Product>),
}

impl Shape {
    /// The proportions that it is made of; none unless it comes from counts.
    pub fn arms(&self) -> Vec<Beta> {
        match *self {
            Self::Proportion(arm) => vec![arm],
            Self::TwoProportions(arms) => vec![arms.first, arms.second],
            _ => Vec::new(),
        }
    }
}

/// The distribution of `location + scale × shape`.
#[derive(Debug, Clone, PartialEq)]
pub struct Posterior {
    /// How far the shape is moved.
    pub location: f64,
    /// How far it is stretched.
    pub scale: f64,
    /// Its form.
    pub shape: Shape,
}

impl From<Shape> for Posterior {
    fn from(shape: Shape) -> Self {
        Self { location: 0.0, scale: 1.0, shape }
    }
}

impl Posterior {
    /// An estimate with its standard error: Student if that has degrees of freedom, else normal.
    pub fn around(estimate: f64, se: f64, df: Option<f64>) -> Self {
        let shape = df.map_or(Shape::Normal, |df| Shape::Student(Student { df }));
        Self { location: estimate, scale: se, shape }
    }

    /// The least and the most that the value can be, where the shape limits it.
    pub fn support(&self) -> Option<(f64, f64)> {
        match self.shape {
            Shape::Proportion(_) | Shape::Share(_) => Some((0.0, self.scale)),
            Shape::TwoProportions(BetaContrast { link: Link::Identity, .. }) => Some((-1.0, 1.0)),
            Shape::Product(ref product) => product.support(),
            _ => None,
        }
    }

    /// The distribution before any data, where it is a proper one: for counts.
    pub(crate) fn flat_prior(&self) -> Option<Self> {
        let flat = Beta::posterior(0.0, 0.0);
        match &self.shape {
            Shape::Proportion(_) => Some(Shape::Proportion(flat).into()),
            Shape::TwoProportions(arms) => Some(
                Shape::TwoProportions(BetaContrast { first: flat, second: flat, ..*arms }).into(),
            ),
            Shape::Product(product) => {
                product.likelihoods().parts().find_map(|part| part.flat_prior())
            }
            _ => None,
        }
    }

    /// The point estimate and its standard error, for a product of likelihoods.
    pub(crate) fn estimate_and_se(&self) -> (f64, f64) {
        let (centre, spread) = self.centre_and_spread();
        let Shape::Product(product) = &self.shape else { return (centre, spread) };
        (product.likelihoods().likeliest((centre, spread)).unwrap_or(centre), spread)
    }

    fn standard(&self) -> &dyn Distribution {
        match &self.shape {
            Shape::Normal => &StandardNormal,
            Shape::Student(shape) => shape,
            Shape::Proportion(shape) => shape,
            Shape::Share(shape) => shape,
            Shape::TwoProportions(shape) => shape,
            Shape::Correlation(shape) => shape,
            Shape::Standardised(shape) => shape,
            Shape::Product(shape) => shape.as_ref(),
        }
    }

    fn standardise(&self, x: f64) -> f64 {
        (x - self.location) / self.scale
    }
}

impl Distribution for Posterior {
    fn ln_tail(&self, x: f64, tail: Tail) -> f64 {
        self.standard().ln_tail(self.standardise(x), tail)
    }

    fn ln_density(&self, x: f64) -> f64 {
        self.standard().ln_density(self.standardise(x)) - self.scale.ln()
    }

    fn centre_and_spread(&self) -> (f64, f64) {
        let (centre, spread) = self.standard().centre_and_spread();
        (self.location + self.scale * centre, self.scale * spread)
    }

    fn tail(&self, x: f64, tail: Tail) -> f64 {
        self.standard().tail(self.standardise(x), tail)
    }

    fn deviate(&self, x: f64) -> f64 {
        self.standard().deviate(self.standardise(x))
    }

    fn quantile(&self, deviate: f64) -> f64 {
        let value = self.location + self.scale * self.standard().quantile(deviate);
        self.support().map_or(value, |(least, most)| value.clamp(least, most))
    }

    fn between(&self, low: f64, high: f64, width: f64) -> f64 {
        self.standard().between(self.standardise(low), self.standardise(high), width / self.scale)
    }
}
