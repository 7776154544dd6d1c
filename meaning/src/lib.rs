//! What a skill means, read from its text and from its code.
