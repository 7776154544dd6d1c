//! Bots that see only their seat's view.
