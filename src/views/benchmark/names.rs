//! The names of the script's file and of its keyspace, each with a code made from the plan.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::mix::{Mix, Operation};
use crate::plan::TableCase;
use crate::plan::scenario::FieldId;
use crate::views::Analysis;

const FILE_PREFIX: &str = "ringsize-";

fn code(of: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    format!("{:08x}", hasher.finish() as u32)
}

/// The script's file, which latte's report names. Its code stands for the mix and for what each
/// request costs, so a result is not mistaken for that of a workload that has changed since.
pub fn file_name(analysis: &Analysis) -> String {
    let request = |operation: &Operation| {
        let TableCase { table, plan, .. } = analysis.case().table(operation.table);
        let rows = plan.query.map_or(0.0, |query| query.rows);
        let sizes = [table.row().0, rows].map(f64::to_bits);
        (operation.kind as u8, operation.slots, table.write() as u8, sizes)
    };
    let requests: Vec<_> = Mix::of(analysis).operations.iter().map(request).collect();
    format!("{FILE_PREFIX}{}.rn", code(requests))
}

/// Whether a path is that of a script which Ringsize made for other requests than the plan's.
pub fn is_of_another_workload(analysis: &Analysis, path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let code = name.strip_prefix(FILE_PREFIX).and_then(|rest| rest.get(..8));
    let code = code.filter(|code| u32::from_str_radix(code, 16).is_ok());
    code.is_some_and(|code| !file_name(analysis).contains(code))
}

/// The one keyspace that the script touches. latte passes over a CREATE that fails, so the name
/// comes from the tables, and no other data can already be under it.
pub fn keyspace(analysis: &Analysis) -> String {
    let is_of_a_table = |field: FieldId| field.is_planned() && field.table().is_some();
    let mut pairs = analysis.inputs.draft.shared();
    pairs.retain(|(name, _)| FieldId::named(name).is_some_and(is_of_a_table));
    format!("ringsize_benchmark_{}", code((pairs, analysis.cluster().rf() as u32)))
}
