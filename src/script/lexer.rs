//! Splits Luau source into tokens, just finely enough to tell code from strings and comments.

/// A word, a string, or one character of anything else.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// The byte at which it starts.
    pub start: usize,
}

impl Token<'_> {
    /// The byte after its last.
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it is a name or a keyword.
    pub fn is_name(self) -> bool {
        self.text.starts_with(|first: char| is_in_word(first) && !first.is_ascii_digit())
    }
}

/// The tokens of `source`, without spaces and comments. The code inside an interpolated string is split too, and the
/// pieces of text around it are one token each. Source that is not valid gives tokens all the same.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    // For each `{` that is open, whether it is part of an interpolated string.
    let mut open_braces: Vec<bool> = Vec::new();
    let mut start = 0;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        if let Some(comment) = rest.strip_prefix("--") {
            start += 2 + long_bracket_length(comment).unwrap_or_else(|| comment.find('\n').unwrap_or(comment.len()));
            continue;
        }
        let resumes_string = first == '}' && open_braces.pop() == Some(true);
        let length = match first {
            _ if first == '`' || resumes_string => {
                let length = quoted_length(rest, &['`', '{']);
                if rest[..length].ends_with('{') {
                    open_braces.push(true);
                }
                length
            }
            '{' => {
                open_braces.push(false);
                1
            }
            '"' | '\'' => quoted_length(rest, &[first]),
            '[' => long_bracket_length(rest).unwrap_or(1),
            _ if is_in_word(first) => rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        if !first.is_whitespace() {
            tokens.push(Token { text: &rest[..length], start });
        }
        start += length;
    }
    tokens
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The length of the string that `text` starts with, up to and including the first of `ends` that is not escaped.
fn quoted_length(text: &str, ends: &[char]) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if ends.contains(&letter) {
            return at + 1;
        }
        // The brace of a `\u{…}` escape starts no interpolation.
        if letter == '\\' && letters.next().is_some_and(|(_, escaped)| escaped == 'u') {
            letters.next();
        }
    }
    text.len()
}

/// The length of the `[[…]]` or `[==[…]==]` that `text` starts with, if it starts with one.
fn long_bracket_length(text: &str) -> Option<usize> {
    let after_bracket = text.strip_prefix('[')?;
    let level = after_bracket.bytes().take_while(|&byte| byte == b'=').count();
    after_bracket[level..].strip_prefix('[')?;
    let closing = format!("]{}]", "=".repeat(level));
    Some(text.find(&closing).map_or(text.len(), |at| at + closing.len()))
}
