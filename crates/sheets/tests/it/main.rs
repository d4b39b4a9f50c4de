//! Tests of the reader and the writers, through their public interface.

mod read;
mod write;
