//! Tests of the reader and the writers, through their public interface.

mod limits;
mod read;
mod write;
