//! Circles, between the routes and the store. Each request asks the store for the circle's latest revision, and a
//! change is stored only if that revision is still the latest.

mod changing;
mod events;
mod founding;
mod history;
mod night;
mod reading;
mod regrouping;
mod seating;
mod standings;
mod state;
mod tables;
mod writing;

use self::{changing::CircleEdit, state::Task};
pub(crate) use self::{
    events::CircleEvent,
    founding::Applicant,
    seating::{SeatApplicant, seat_of},
    state::{Circles, Loaded, no_such_circle},
};
