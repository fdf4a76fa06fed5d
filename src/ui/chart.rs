//! A chart on the page: title, legend and readout in HTML, the plot on a canvas, and a table for
//! those who cannot see it.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::blocks::when_seen;
use super::parts::legend;
use super::{browser, canvas};
use crate::base::chart::Chart;
use crate::views::{Block, Table};

/// A chart, and any control beside its title that chooses what it shows.
#[derive(PartialEq, Properties)]
pub struct ChartProps {
    pub chart: Rc<Chart>,
    pub chooser: Option<Html>,
}

/// A figure whose values can be read with the pointer, with arrow keys or as a table.
#[component]
pub fn ChartView(ChartProps { chart, chooser }: &ChartProps) -> Html {
    let node = canvas::use_canvas(Rc::clone(chart));
    let track = use_node_ref();
    let pointed = use_state_eq(|| None::<usize>);

    let point = {
        let (chart, pointed, track) = (Rc::clone(chart), pointed.setter(), track.clone());
        Callback::from(move |event: PointerEvent| {
            let Some(area) = track.cast::<Element>().map(|track| track.get_bounding_client_rect())
            else {
                return;
            };
            let at = ((f64::from(event.client_x()) - area.left()) / area.width()) as f32;
            let distance = |index: &usize| (chart.stops[*index].0 - at).abs();
            pointed.set(
                (0..chart.stops.len())
                    .min_by(|left, right| distance(left).total_cmp(&distance(right))),
            );
        })
    };
    let onkeydown = {
        let (last, pointed) = (chart.stops.len().saturating_sub(1), pointed.clone());
        move |event: KeyboardEvent| {
            pointed.set(match browser::property(&event, "key").as_str() {
                "ArrowRight" => Some(pointed.map_or(0, |index| last.min(index + 1))),
                "ArrowLeft" => Some(pointed.map_or(last, |index| index.saturating_sub(1))),
                "Escape" => None,
                _ => return,
            });
            event.prevent_default();
        }
    };
    let forget = {
        let pointed = pointed.setter();
        Callback::from(move |()| pointed.set(None))
    };
    let leave = {
        let forget = forget.clone();
        // A finger always leaves, and its readout should stay.
        move |event: PointerEvent| {
            if event.pointer_type() == "mouse" {
                forget.emit(());
            }
        }
    };
    let save = {
        let chart = Rc::clone(chart);
        move |_| canvas::save_image(&chart)
    };

    let stop = pointed.and_then(|index| chart.stops.get(index));
    let cursor = stop.map_or(0.0, |(at, _)| *at);
    use_effect_with((track.clone(), cursor), |(track, at)| {
        canvas::set_variable(track, "--at", *at)
    });
    let readout = stop.map(|(at, cells)| {
        html! {
            <dl class={classes!("readout", (*at > 0.5).then_some("left"))}>
                for (column, cell) in chart.columns.iter().zip(cells) {
                    <div><dt>{ column }</dt><dd>{ cell }</dd></div>
                }
            </dl>
        }
    });

    html! {
        <figure class="chart" data-chart={chart.id.clone()}>
            <div class="heading">
                <h2>{ &chart.title }</h2>
                { chooser.clone() }
                <button
                    type="button"
                    class="quiet"
                    aria-label={format!("Save image: {}", chart.title)}
                    onclick={save}
                >{ "Save image" }</button>
            </div>
            { legend(&mut chart.legend.iter().map(|(hue, name)| (*hue, name))) }
            <div class="plot" onpointermove={&point} onpointerdown={point} onpointerleave={leave}>
                <canvas ref={node} role="img" tabindex="0" {onkeydown}
                    onblur={forget.reform(|_| ())}
                    aria-label={format!("{}. Arrow keys read its values.", chart.title)} />
                <div
                    ref={track}
                    class={classes!("track", stop.is_some().then_some("pointed"))}
                    aria-live="polite"
                >{ readout }</div>
            </div>
            <p class="summary">{ &chart.summary }</p>
            <details>
                <summary>{ "Show as a table" }</summary>
                { when_seen(&Callback::noop(), "", &[Block::Table(Table::from(&**chart))]) }
            </details>
        </figure>
    }
}
