//! Reads what follows `WITH`.
//!
//! ```text
//! properties = property { "AND" property }
//! property   = name "=" (scalar | "{" { scalar ":" scalar } "}") | "COMPACT STORAGE"
//!            | "CLUSTERING ORDER BY" "(" { name [ "ASC" | "DESC" ] } ")"
//! ```

use super::check_option::{Known, PROPERTIES, Rule, look_up};
use super::cursor::{Cursor, Fault};
use super::lexer::{Kind, has_a_placeholder};
use super::options::{Merging, Property, Scalar, Setting, Stated};
use super::table::{Role, Table};
use crate::base::units::print::excerpt;

/// What people write after a number of seconds, where CQL takes nothing.
const ARITHMETIC: [&str; 12] =
    ["*", ",", "+", "s", "seconds", "minutes", "hours", "days", "day", "weeks", "months", "years"];

/// Gives a table the properties that come next, in place of any of the same names.
pub fn properties(cursor: &mut Cursor, table: &mut Table) -> Result<(), Fault> {
    let mut given: Vec<String> = Vec::new();
    loop {
        let start = *cursor;
        if cursor.take("clustering order by") {
            clustering_order(cursor, table)?;
        } else {
            let property = property(cursor)?;
            if given.contains(&property.name) {
                return Err(start.fault(format!("{} is set twice.", excerpt(&property.name))));
            }
            given.push(property.name.clone());
            table.options.set(property);
            check_together(table).map_err(|message| start.fault(message))?;
        }
        if !cursor.take("and") {
            return Ok(());
        }
    }
}

fn property(cursor: &mut Cursor) -> Result<Property, Fault> {
    let start = *cursor;
    let kind = cursor.peek(0).map(|token| token.kind);
    if cursor.take("compact storage") {
        return Ok(Property { name: "COMPACT STORAGE".to_owned(), setting: None });
    }
    if kind == Some(Kind::Template) && !cursor.sees(1, "=") {
        cursor.advance();
        return Ok(Property { name: cursor.spelled_since(start), setting: None });
    }
    if !cursor.sees(1, "=") || kind != Some(Kind::Word) {
        return Err(cursor.expected("an option, such as gc_grace_seconds = 864000"));
    }
    let name = cursor.name()?;
    let known = look_up(&name, PROPERTIES).map_err(|message| start.fault(message))?;
    let rule = known.map_or(Rule::Any, |(_, rule)| rule);
    cursor.advance();
    let setting = setting(cursor, &name, rule)?;
    let goes_on = ARITHMETIC.iter().any(|more| cursor.sees(0, more)) && !cursor.sees(1, "/");
    if goes_on && matches!(rule, Rule::Seconds) {
        let message = format!("{name} takes one whole number of seconds, such as 7776000.");
        return Err(cursor.fault(message));
    }
    Ok(Property::new(&name, setting))
}

/// Reads what follows the `=` of the property `name`.
pub fn setting(cursor: &mut Cursor, name: &str, rule: Rule) -> Result<Setting, Fault> {
    if !cursor.take("{") {
        return Ok(Setting::Scalar(checked(cursor, name, rule)?));
    }
    let known: &Known = if let Rule::Map(known) = rule { known } else { &[] };
    let mut entries = Vec::new();
    cursor.each("}", |cursor| {
        let (start, mut key) = (*cursor, scalar(cursor)?);
        // A placeholder may stand for whole entries.
        if key.value.is_none() && !cursor.sees(0, ":") {
            entries.push((key, Scalar::default()));
            return Ok(());
        }
        let found = look_up(key.value.as_deref().unwrap_or_default(), known);
        let found = found.map_err(|message| start.fault(message))?;
        if let Some((name, _)) = found {
            key = Scalar::text(name);
        }
        cursor.expect(":")?;
        let (name, rule) = found.unwrap_or(("", Rule::Any));
        entries.push((key, checked(cursor, name, rule)?));
        Ok(())
    })?;
    Ok(Setting::Map(entries))
}

fn checked(cursor: &mut Cursor, name: &str, rule: Rule) -> Result<Scalar, Fault> {
    let (start, mut scalar) = (*cursor, scalar(cursor)?);
    rule.check(name, &mut scalar).map_err(|message| start.fault(message))?;
    Ok(scalar)
}

fn scalar(cursor: &mut Cursor) -> Result<Scalar, Fault> {
    let start = *cursor;
    let sign = if cursor.take("-") { "-" } else { "" };
    let value = match cursor.peek(0) {
        Some(token) if token.is("<") => {
            cursor.name()?;
            return Ok(Scalar { spelled: cursor.spelled_since(start), value: None });
        }
        Some(token) if token.kind == Kind::Template || token.is("[") || token.is("{") => None,
        Some(token) if token.kind != Kind::Symbol => {
            Some(sign.to_owned() + &token.value()).filter(|text| !has_a_placeholder(text))
        }
        _ => return Err(cursor.expected("a value")),
    };
    cursor.skip_one();
    Ok(Scalar { spelled: cursor.spelled_since(start), value })
}

/// Refuses properties that do not suit the table or each other.
fn check_together(table: &Table) -> Result<(), &'static str> {
    let options = &table.options;
    if options.ttl().known().is_some() && table.has_counters() {
        return Err("Counters cannot expire, so their table can have no default TTL.");
    }
    let Some(compaction) = options.get("compaction") else { return Ok(()) };
    if compaction.lacks("class") {
        return Err("compaction needs a 'class', such as 'TimeWindowCompactionStrategy'.");
    }
    let window_keys = ["compaction_window_unit", "compaction_window_size"];
    let has_a_window = window_keys.iter().any(|key| compaction.entry(key).is_some());
    match options.merging() {
        Stated::Is(Merging::BySize | Merging::Leveled | Merging::Unified(_)) if has_a_window => {
            Err("Only TimeWindowCompactionStrategy has a window.")
        }
        _ => Ok(()),
    }
}

fn clustering_order(cursor: &mut Cursor, table: &mut Table) -> Result<(), Fault> {
    let mut unordered = table.columns.iter_mut().filter(|column| column.role.is_clustering());
    table.states_its_order = true;
    cursor.expect("(")?;
    cursor.each(")", |cursor| {
        let (start, name) = (*cursor, cursor.name()?);
        let column = unordered.next().filter(|column| column.name == name).ok_or_else(|| {
            start.fault(format!("“{}” is not the next clustering column.", excerpt(&name)))
        })?;
        column.role =
            Role::Clustering { is_descending: !cursor.take("asc") && cursor.take("desc") };
        Ok(())
    })
}
