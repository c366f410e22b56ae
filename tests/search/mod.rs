//! What `solve` and `prove` find.

mod promises;
mod routes;
