//! What one connection was made with, from its receipt alone. Quick enough for a hook.

use memhtml_base::Environment;

use crate::computer::disk::Disk;
use crate::computer::problem::Problem;
use crate::connection::resolved::Connection;
use crate::hosts::GUESTS;
use crate::request::{Choices, Target};

/// `None` when it is not connected, or by a receipt that only came with a clone.
pub fn recorded_choices(env: &Environment, target: &Target) -> Result<Option<Choices>, Problem> {
    if GUESTS.iter().any(|guest| guest.id == target.host) {
        return Ok(None);
    }
    let disk = Disk::default();
    let connection = Connection::open(env, &disk, target)?;
    let own = connection
        .receipt
        .as_ref()
        .filter(|_| connection.is_vouched());
    let choices = own.map(|receipt| receipt.choices());
    connection.receipt_problem.map_or(Ok(choices), Err)
}
