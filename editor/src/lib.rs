//! What an editor asks about source, as plain functions of text and offset.
