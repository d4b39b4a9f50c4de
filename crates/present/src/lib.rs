//! Puts repliq's answers into plain words.
