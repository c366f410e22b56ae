//! What `solve` and `prove` find.

mod figures;
mod promises;
mod routes;
