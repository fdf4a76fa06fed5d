//! What cqlsh does to the rows that it prints.

/// cqlsh prints a backslash doubled, and a control character as `\n` or `\x00`.
pub fn without_cqlsh_escapes(text: &str) -> std::borrow::Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        let code = after
            .strip_prefix('x')
            .and_then(|digits| u8::from_str_radix(digits.get(..2)?, 16).ok());
        let (letter, length) = match (after.bytes().next(), code) {
            (_, Some(code)) => (char::from(code), 3),
            (Some(b'n'), _) => ('\n', 1),
            (Some(b'r'), _) => ('\r', 1),
            (Some(b't'), _) => ('\t', 1),
            (next, _) => ('\\', usize::from(next == Some(b'\\'))),
        };
        plain.push_str(before);
        plain.push(letter);
        rest = &after[length..];
    }
    (plain + rest).into()
}

/// What cqlsh prints around rows: prompts, counts and the pause between pages.
pub fn is_chatter(line: &str) -> bool {
    let line = line.trim();
    let is_count = line.starts_with('(') && (line.ends_with(" rows)") || line.ends_with(" row)"));
    let is_prompt = line
        .bytes()
        .take(80)
        .position(|byte| byte == b'>')
        .is_some_and(|end| line[..end].contains("cqlsh") && !line[..end].contains([' ', ',']));
    line.is_empty()
        || is_count
        || is_prompt
        || line.starts_with("---MORE---")
        || line.starts_with("```")
}

/// Blanks the server's warnings, which run from their heading to an empty line. Rows keep their
/// line numbers.
pub fn without_warnings(text: &str) -> std::borrow::Cow<'_, str> {
    const HEADING: &str = "Warnings :";
    if !text.contains(HEADING) {
        return text.into();
    }
    let mut is_a_warning = false;
    let keep = |line| {
        let bare = str::trim(line);
        is_a_warning = bare == HEADING || (is_a_warning && !is_chatter(bare));
        if is_a_warning { "\n" } else { line }
    };
    text.split_inclusive('\n').map(keep).collect::<String>().into()
}
