//! The array functions.

use numpy::{
    PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};
use repliq::arrays::{self, Numbers, Prepared, Scale};

use crate::convert::{self, refusal};
use crate::interrupt::interruptible;

type Object<'py> = Bound<'py, PyAny>;

/// An array function with its options.
#[pyclass(frozen, module = "repliq._native")]
pub struct ArrayFunction(Prepared);

/// An argument that needs no conversion.
enum Plain<'py> {
    Absent,
    One([f64; 1]),
    Many(PyReadonlyArrayDyn<'py, f64>),
}

impl<'py> Plain<'py> {
    fn of(object: Option<&Object<'py>>) -> Option<Self> {
        let Some(object) = object else { return Some(Self::Absent) };
        if object.is_instance_of::<PyFloat>() || object.is_exact_instance_of::<PyInt>() {
            return object.extract().ok().map(|number| Self::One([number]));
        }
        // A subclass, such as a masked array, may mean more than its numbers.
        let array = object
            .cast::<PyArrayDyn<f64>>()
            .ok()
            .filter(|array| array.is_exact_instance_of::<PyUntypedArray>())?;
        (array.is_c_contiguous() && array.is_aligned()).then(|| Self::Many(array.readonly()))
    }

    fn shape(&self) -> &[usize] {
        if let Self::Many(array) = self { array.shape() } else { &[] }
    }

    fn numbers(&self) -> &[f64] {
        match self {
            Self::Absent => &[],
            Self::One(number) => number,
            Self::Many(array) => array.as_slice().expect("it is contiguous and aligned"),
        }
    }
}

#[pymethods]
impl ArrayFunction {
    #[new]
    fn new(name: &str, options: &str) -> PyResult<Self> {
        let prepare = || arrays::ArrayFunction::named(name)?.prepare(&convert::options(options)?);
        prepare().map(Self).map_err(refusal)
    }

    #[pyo3(signature = (p, z, setting, alpha, /))]
    fn apply<'py>(
        &self,
        p: Option<Object<'py>>,
        z: Option<Object<'py>>,
        setting: Option<Object<'py>>,
        alpha: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let (scale, values) = Scale::choose(p, z).map_err(refusal)?;
        let py = values.py();
        if let Some(plain) = alike([Some(&values), setting.as_ref(), alpha.as_ref()]) {
            return self.answer(py, scale, &plain);
        }
        let given = (values, setting, alpha);
        let converted = py.import("repliq._arrays")?.call_method1("broadcast", given)?;
        let converted: [Option<Object<'py>>; 3] = converted.extract()?;
        let plain = alike(converted.each_ref().map(Option::as_ref));
        self.answer(py, scale, &plain.expect("broadcasting gives plain arguments"))
    }
}

impl ArrayFunction {
    fn answer<'py>(
        &self,
        py: Python<'py>,
        scale: Scale,
        plain: &[Plain<'py>; 3],
    ) -> PyResult<Object<'py>> {
        let [values, setting, alpha] = plain.each_ref().map(Plain::numbers);
        let numbers = Numbers { scale, values, setting, alpha };
        let fill = |out: &mut [f64]| match Prepared::is_quick(out.len()) {
            true => self.0.fill(&numbers, out, &|| Ok(())).map_err(refusal),
            false => interruptible(py, |check| self.0.fill(&numbers, out, check)),
        };
        if plain[0].shape().is_empty() {
            let mut out = [0.0];
            return fill(&mut out).map(|()| PyFloat::new(py, out[0]).into_any());
        }
        let out = PyArrayDyn::<f64>::zeros(py, plain[0].shape(), false);
        fill(out.readwrite().as_slice_mut()?)?;
        Ok(out.into_any())
    }
}

/// The arguments, if each is plain, and is one number or has the shape of the first.
fn alike<'py>(objects: [Option<&Object<'py>>; 3]) -> Option<[Plain<'py>; 3]> {
    let plain = [Plain::of(objects[0])?, Plain::of(objects[1])?, Plain::of(objects[2])?];
    let fits = |other: &Plain<'_>| other.shape().is_empty() || other.shape() == plain[0].shape();
    plain.iter().all(fits).then_some(plain)
}
