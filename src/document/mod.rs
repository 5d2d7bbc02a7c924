//! What the user has open.
