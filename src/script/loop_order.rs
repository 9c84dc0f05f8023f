//! Makes every `for` loop over a table visit its keys in one fixed order.
//!
//! Luau's own order depends on how a table was built, so a table that has come back from a save or an undo would be
//! walked in another order, and the game would go another way. Luau has no switch for that, so before a script is
//! compiled `for k, v in t do` is rewritten as `for k, v in __in_order(t) do`. That function is in the prelude.
//! No line break is added, so errors name the right lines.

use super::lexer::{Token, tokens};

/// The name of the global function that loops are wrapped in.
pub const IN_ORDER: &str = "__in_order";

/// A loop whose `in` has been read, and whose `do` has not.
struct OpenLoop {
    /// The byte after its `in`.
    start: usize,
    /// How many brackets were open there.
    depth: usize,
}

/// Wraps what each generic `for` loop in `source` walks.
pub fn rewrite(source: &str) -> String {
    let tokens: Vec<Token> = tokens(source);
    let mut insertions: Vec<(usize, String)> = Vec::new();
    let mut open_loops: Vec<OpenLoop> = Vec::new();
    let mut depth = 0usize;
    for (index, token) in tokens.iter().enumerate() {
        let is_in_header = open_loops.last().is_some_and(|open| open.depth == depth);
        match token.text {
            "(" | "{" | "[" => depth += 1,
            ")" | "}" | "]" => depth = depth.saturating_sub(1),
            // `ipairs` has an order of its own, and Luau makes a quicker loop when it can see that call.
            "in" if tokens.get(index + 1).is_some_and(|next| next.text != "ipairs") => {
                open_loops.push(OpenLoop { start: token.end(), depth });
            }
            // A loop over a function that is written in place walks no table, and the next `do` may be the function's.
            "function" if is_in_header => {
                open_loops.pop();
            }
            "do" if is_in_header => {
                if let Some(open) = open_loops.pop() {
                    insertions.push((open.start, format!(" {IN_ORDER}(")));
                    insertions.push((token.start, ")".into()));
                }
            }
            _ => {}
        }
    }

    insertions.sort_by_key(|&(at, _)| at);
    let mut rewritten = String::new();
    let mut copied = 0;
    for (at, text) in insertions {
        rewritten += &source[copied..at];
        rewritten += &text;
        copied = at;
    }
    rewritten + &source[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loops_are_wrapped_and_text_that_only_looks_like_one_is_not() {
        for expected in [
            "for k, v in« t »do end",
            "for _, row in«{ 1, 2 }»do for k in« pairs(row) -- do\n »do end end",
            "for x in« f(function() for y in« t »do end do end end) »do end",
            "for x in function() while a do end end do for y in« t »do end end",
            "for i, v in ipairs(t) do end for i = 1, 2 do end",
            "print('for k in t do', \"\\\" in do\", [==[ in ]] do ]==]) --[[ in\n do ]] for k in« t »do end",
            "print(`in {f(function() for k in« { `do {1}` } »do end end)} do \\` in do`)",
            "for k in t -- never closed",
        ] {
            let source = expected.replace(['«', '»'], "");
            assert_eq!(rewrite(&source), expected.replace('«', " __in_order(").replace('»', ")"));
        }
    }
}
