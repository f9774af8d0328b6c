//! A book as one HTML file that needs no other. maud escapes every text and attribute.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::Vec2;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::{self, Shape};
use super::{Book, FAINT_TEXT_COLOUR, PAGE_COLOUR, PICTURE_SIZE, Page, PlayReport, TEXT_COLOUR};

/// Tells a browser to fetch nothing and run nothing, whatever the file holds.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

impl Book {
    /// Includes only the pages that are finished.
    pub fn to_html(&self) -> String {
        let colours = format!(
            "--page:{};--text:{};--faint:{}",
            hex(PAGE_COLOUR),
            hex(TEXT_COLOUR),
            hex(FAINT_TEXT_COLOUR)
        );
        let document = html! {
            (DOCTYPE)
            html lang="en" style=(colours) {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title()) }
                    style { (PreEscaped(include_str!("book.css"))) }
                }
                body {
                    header {
                        small { "An Overdub storybook" }
                        h1 { (self.title()) }
                        p { (self.scenario.briefing) }
                    }
                    @for page in &self.pages { (page_section(page)) }
                    section {
                        svg viewBox={ "0 0 " (chart::SIZE.x) " " (chart::SIZE.y) } {
                            @for shape in self.report.chart() { (svg_shape(shape)) }
                        }
                        h2 { (PlayReport::HEADING) }
                        p { (self.report.caption()) }
                    }
                }
            }
        };
        document.into_string()
    }
}

fn page_section(page: &Page) -> Markup {
    let tags = page.figures.iter().filter_map(|figure| Some((figure.tag.as_ref()?, figure.colour)));
    html! {
        section {
            figure {
                img src={ "data:image/jpeg;base64," (STANDARD.encode(&page.jpeg)) }
                    width=(PICTURE_SIZE[0]) height=(PICTURE_SIZE[1]) alt=(page.caption);
                @for (tag, colour) in tags {
                    @let Vec2 { x, y } = tag.at * 100.0;
                    span style=(format!("left:{x:.1}%;top:{y:.1}%;background:{}", hex(colour))) {
                        (tag.text)
                    }
                }
            }
            h2 { (page.heading) " " small { (page.tick.to_string()) } }
            p { (page.caption) }
        }
    }
}

fn svg_shape(shape: Shape) -> Markup {
    let list = |points: &[Vec2]| {
        points.iter().map(|at| format!("{:.1},{:.1} ", at.x, at.y)).collect::<String>()
    };
    match shape {
        Shape::Bar { corners: [low, high], colour } => html! {
            rect x=(low.x) y=(low.y) width=(high.x - low.x) height=(high.y - low.y) rx="5" fill=(hex(colour)) {}
        },
        Shape::Line { points, width, colour } => html! {
            polyline points=(list(&points)) fill="none" stroke=(hex(colour)) stroke-width=(width) {}
        },
        Shape::Triangle { corners, colour } => html! {
            polygon points=(list(&corners)) fill=(hex(colour)) {}
        },
        Shape::Text { at, is_centred, text, size, colour } => html! {
            text x=(at.x) y=(at.y) dy="0.35em" font-size=(size) fill=(hex(colour))
                text-anchor=[is_centred.then_some("middle")] { (text) }
        },
    }
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
