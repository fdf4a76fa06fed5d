//! Uses the model as a library:
//! `cargo run --example size_a_table -- 'rate=15k/s&row=400B&ttl=90d&hot=200/day'`.

use ringsize::Scenario;
use ringsize::base::working::Topic;
use ringsize::plan::plan_and_working;
use ringsize::plan::scenario::ScenarioError;

fn main() -> Result<(), ScenarioError> {
    let link = std::env::args().nth(1).unwrap_or_else(|| "preset=inbox".to_owned());
    let scenario = Scenario::from_link(&link)?;
    let (plan, working) = plan_and_working(&scenario);
    for (id, table) in scenario.table_ids().zip(&plan.tables) {
        let buckets =
            table.partition.map(|partition| format!(", in buckets of {}", partition.bucket));
        println!("{}: {}{}", scenario.name(id), table.load.stored, buckets.unwrap_or_default());
    }
    println!("On {} nodes per DC", plan.nodes.per_dc);
    for step in working.steps(Topic::Nodes, None) {
        println!("  {}: {} = {}", step.id.label(), step.values, step.result);
    }
    Ok(())
}
