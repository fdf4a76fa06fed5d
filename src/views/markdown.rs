//! Renders blocks as Markdown. Every string is escaped, since any of them may hold a user's text.

use super::{Block, Cell, Table};
use crate::plan::advice::Finding;

/// Starts headings at level `depth`, and leaves out blocks that are for clicking and typing.
pub fn render(blocks: &[Block], depth: usize) -> String {
    blocks.iter().map(|block| block_text(block, depth)).collect()
}

fn block_text(block: &Block, depth: usize) -> String {
    match block {
        Block::Details { blocks, .. } if render(blocks, depth).is_empty() => String::new(),
        Block::Section { title, blocks, .. } | Block::Details { summary: title, blocks } => {
            format!("{} {}\n\n{}", "#".repeat(depth), escape(title), render(blocks, depth + 1))
        }
        Block::Columns(blocks) | Block::Bar(blocks) | Block::Awaiting { blocks, .. } => {
            render(blocks, depth)
        }
        Block::Spans(spans) => {
            format!(
                "{}\n\n",
                escape(&spans.iter().map(|span| span.text.as_str()).collect::<String>())
            )
        }
        Block::Tiles(tiles) => list(tiles.iter().map(|tile| {
            format!(
                "{}: **{}**. {}",
                escape(&tile.label),
                escape(&tile.value.text),
                escape(&tile.detail_text())
            )
        })),
        Block::Reasons(reasons) => list(reasons.iter().map(|(_, text)| escape(text))),
        Block::Slices(slices) => list(slices.iter().map(|slice| escape(&slice.label))),
        Block::Text(text)
        | Block::Verdict { text, .. }
        | Block::Note(text)
        | Block::Problem(text)
        | Block::Fault { text, .. } => {
            format!("{}\n\n", escape(text))
        }
        Block::Table(table) => table_text(table),
        Block::Chart(chart, _) => {
            format!("{}\n\n{}", escape(&chart.summary), table_text(&Table::from(&**chart)))
        }
        Block::Findings(findings) if findings.is_empty() => "No findings.\n\n".to_owned(),
        Block::Findings(findings) => list(findings.iter().map(|finding| {
            let fix = finding
                .fix
                .as_ref()
                .map(|fix| format!(" Fix: {}.", escape(&fix.label)))
                .unwrap_or_default();
            format!(
                "**{}: {}** {}{fix}",
                finding.severity.label(),
                escape(&sentence(finding)),
                escape(&finding.detail)
            )
        })),
        Block::Steps(steps) => {
            let lines = steps.iter().map(|step| {
                let values = if step.values.is_empty() {
                    String::new()
                } else {
                    format!(" = {}", escape(&step.values))
                };
                format!(
                    "{}: {}{values} = **{}**",
                    escape(&step.name),
                    escape(&step.formula),
                    escape(&step.result)
                )
            });
            list(lines)
                + &steps
                    .iter()
                    .filter_map(|step| step.alternatives.as_ref())
                    .map(table_text)
                    .collect::<String>()
        }
        Block::Code { language, text } => {
            let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest_run.max(2) + 1);
            format!("{fence}{language}\n{}\n{fence}\n\n", text.trim_end())
        }
        // The rest are for clicking and typing.
        _ => String::new(),
    }
}

fn sentence(Finding { table, title, .. }: &Finding) -> String {
    let table = table.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    if title.ends_with('?') { format!("{title}{table}") } else { format!("{title}{table}.") }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("- {item}\n")).collect::<String>() + "\n"
}

fn table_text(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = (0..table.columns.len())
        .map(|column| if table.is_numeric(column) { "--:" } else { "---" }.to_owned());
    let cell = |cell: &Cell| match cell {
        Cell::Text(text) | Cell::Figure(text) => escape(text),
        Cell::Result(span) => escape(&span.text),
        Cell::Button(change) => escape(&change.label),
        Cell::Tick(tick) => escape(&tick.label),
        Cell::Control(_) | Cell::Controls(_) => String::new(),
    };
    let rows: String =
        table.rows.iter().map(|row| line(row.cells.iter().map(cell).collect())).collect();
    line(table.columns.iter().map(|column| escape(column)).collect())
        + &line(rule.collect())
        + &rows
        + "\n"
}

/// Text that Markdown shows as it is.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (index, letter) in text.chars().enumerate() {
        if "\\`*_[]<>|~&$#".contains(letter) || (index == 0 && "+-=".contains(letter)) {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}
