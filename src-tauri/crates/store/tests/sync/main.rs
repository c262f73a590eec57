//! Several stores that sync, through bundles and through a bare remote.

mod arrivals;
mod facts;
mod histories;
mod identity;
mod merges;
mod purges;
mod support;
