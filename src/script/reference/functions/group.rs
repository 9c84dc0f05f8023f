//! The form in which members are described. All text is Markdown, on one line.

/// Members that the documents give under one heading.
pub struct Group {
    pub title: &'static str,
    /// The names of the tables that have these members. A zone's handle is called `zone`.
    pub tables: &'static [&'static str],
    /// What holds for all the members. It may be empty.
    pub introduction: &'static str,
    pub members: &'static [Member],
}

/// A function or a value in one of the API's tables.
pub struct Member {
    /// Its key in the table.
    pub name: &'static str,
    /// Its type, as Luau writes it. That of a function starts with `(`.
    pub luau_type: &'static str,
    /// Whole sentences that say what it does, and then any caveat. An editor shows them with nothing else around.
    pub description: &'static str,
}
