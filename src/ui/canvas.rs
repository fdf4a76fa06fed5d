//! Keeps a canvas painted, at the screen's pixel ratio and in the colours of the style sheet.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{document, document_element, window};
use js_sys::{Array, Reflect};
use plotters::style::RGBColor;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{DomRectReadOnly, HtmlCanvasElement, HtmlElement, ResizeObserver};
use yew::prelude::*;

use super::browser;
use crate::base::chart::draw::{Canvas, Palette};
use crate::base::chart::{Chart, Hue, Plot};

const IMAGE_SIZE: (f64, f64) = (720.0, 460.0);
const IMAGE_PIXEL_RATIO: f64 = 2.0;

// Reading a colour forces the browser to recompute styles, so it is done once for each theme.
thread_local!(static PALETTE: Cell<Option<Palette>> = const { Cell::new(None) });

struct Painter {
    node: NodeRef,
    chart: RefCell<Rc<Chart>>,
    /// In CSS pixels, as last observed. Asking the element would force layout.
    size: Cell<(f64, f64)>,
}

/// The ref for a canvas that is repainted when the plot, the size or the theme changes.
#[hook]
pub fn use_canvas(chart: Rc<Chart>) -> NodeRef {
    let node = use_node_ref();
    let painter = use_memo((), |()| Painter {
        node: node.clone(),
        chart: RefCell::new(Rc::clone(&chart)),
        size: Cell::default(),
    });
    use_effect_with((), {
        let painter = Rc::clone(&painter);
        move |()| watch(&painter)
    });
    use_effect_with(chart, move |chart| {
        let previous = painter.chart.replace(Rc::clone(chart));
        if previous.plot != chart.plot {
            painter.paint(Some(&previous.plot));
        }
    });
    node
}

/// Repaints when the size, the pixel ratio or the theme changes, until the returned function is
/// called.
fn watch(painter: &Rc<Painter>) -> impl FnOnce() + use<> {
    let resized = Rc::clone(painter);
    let on_resize = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
        let area: DomRectReadOnly = Reflect::get(&entries.get(0), &"contentRect".into())
            .unwrap_or_default()
            .unchecked_into();
        resized.size.set((area.width(), area.height()));
        resized.paint(None);
    });
    let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref())
        .expect_throw("browsers with wasm have this");
    painter.node.cast().inspect(|element| observer.observe(element));
    let queries = [
        "(prefers-color-scheme: dark)",
        "print",
        &format!("(resolution: {}dppx)", window().device_pixel_ratio()),
    ];
    let listeners = queries.map(|query| {
        let painter = Rc::clone(painter);
        let media = window().match_media(query).ok()??;
        Some(EventListener::new(&media, "change", move |_| {
            PALETTE.take();
            painter.paint(None);
        }))
    });
    move || {
        observer.disconnect();
        drop((on_resize, listeners));
    }
}

impl Painter {
    fn paint(&self, previous: Option<&Plot>) {
        if let Some(element) = self.node.cast().filter(|_| self.size.get().0 > 0.0) {
            let draw = |canvas: &mut Canvas<CanvasBackend>| {
                canvas.plot(&self.chart.borrow().plot, previous).ok()
            };
            paint(element, self.size.get(), window().device_pixel_ratio(), &draw);
        }
    }
}

fn paint(
    element: HtmlCanvasElement,
    size: (f64, f64),
    pixel_ratio: f64,
    draw: &dyn Fn(&mut Canvas<CanvasBackend>) -> Option<()>,
) {
    let (width, height) =
        ((size.0 * pixel_ratio).round() as u32, (size.1 * pixel_ratio).round() as u32);
    if (element.width(), element.height()) != (width, height) {
        element.set_width(width);
        element.set_height(height);
    }
    let (Some(backend), palette) = (CanvasBackend::with_canvas_object(element), palette()) else {
        return;
    };
    // A canvas that cannot be drawn on leaves the sentence and the table, which say the same.
    draw(&mut Canvas::new(backend, pixel_ratio as f32, &palette));
}

fn palette() -> Palette {
    let palette = PALETTE.get().unwrap_or_else(|| {
        let style = window().get_computed_style(&document_element()).ok().flatten();
        Hue::VARIABLES.map(|name| {
            let colour = style
                .as_ref()
                .and_then(|style| style.get_property_value(&format!("--{name}")).ok())
                .unwrap_or_default();
            let [_, red, green, blue] =
                u32::from_str_radix(colour.trim_matches([' ', '#']), 16).unwrap_or(0).to_be_bytes();
            RGBColor(red, green, blue)
        })
    });
    PALETTE.set(Some(palette));
    palette
}

/// Downloads the chart with its heading as a PNG, at one size whatever the screen.
pub fn save_image(chart: &Chart) {
    let Ok(element) =
        document().create_element("canvas").map(JsCast::unchecked_into::<HtmlCanvasElement>)
    else {
        return;
    };
    paint(element.clone(), IMAGE_SIZE, IMAGE_PIXEL_RATIO, &|canvas| {
        canvas.heading(chart).and_then(|()| canvas.plot(&chart.plot, None)).ok()
    });
    if let Ok(image) = element.to_data_url() {
        browser::download(&format!("ringsize-{}.png", chart.id), &image);
    }
}

/// A `style` attribute would break the content security policy; this does not.
pub fn set_variable(node: &NodeRef, name: &str, value: f32) {
    if let Some(element) = node.cast::<HtmlElement>() {
        let _ = element.style().set_property(name, &f64::from(value).to_string());
    }
}
