//! Several stores that sync, through bundles and through a bare remote.

mod arrivals;
mod cloud;
mod facts;
mod histories;
mod identity;
mod merges;
mod purges;
mod support;
