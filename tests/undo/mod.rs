//! What Select takes back.

mod deaths;
mod footing;
pub(crate) mod takeoffs;
