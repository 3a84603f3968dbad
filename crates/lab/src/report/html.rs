//! `report.html`: one file with no script, which fetches nothing. `maud` escapes all text.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::document::{Document, METHOD, Picture, Section, Table};

pub(super) fn page(document: &Document) -> String {
    let Document { title, preface, faults, warnings, sections, record } = document;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { (title) }
                p.note { (preface) " " a href="#method" { "The last section" } " says how all was measured." }
                @if !faults.is_empty() {
                    div.faults role="alert" {
                        strong { "This experiment failed its checks." }
                        ul { @for fault in faults { li { (fault) } } }
                    }
                }
                @for warning in warnings { p.warning { (warning) } }
                @if sections.len() > 1 {
                    nav { ol { @for (number, section) in (1..).zip(sections) {
                        li { a href={ "#c" (number) } { (section.title) } " " (section.verdict) }
                    } } }
                }
                @for (number, section) in (1..).zip(sections) { (comparison(number, section)) }
                section.record id="method" {
                    h2 { "How this was measured" }
                    (grid(record))
                    @for paragraph in METHOD { p { (paragraph) } }
                }
            }
        }
    };
    page.into_string()
}

fn comparison(number: usize, section: &Section) -> Markup {
    let (folded, open): (Vec<_>, Vec<_>) =
        section.pictures.iter().partition(|picture| picture.is_detail);
    html! {
        section id={ "c" (number) } {
            h2 { (section.title) }
            p.note { (section.setting) }
            p.verdict { (section.verdict) }
            @for table in section.tables.iter().filter(|table| !table.is_detail) {
                h3 { (table.title) }
                p.note { (table.note) }
                (grid(table))
            }
            (gallery(&open))
            @for table in section.tables.iter().filter(|table| table.is_detail) {
                details { summary { (table.title) } p.note { (table.note) } (grid(table)) }
            }
            @if !folded.is_empty() {
                details { summary { "More scatter plots" } (gallery(&folded)) }
            }
        }
    }
}

fn grid(table: &Table) -> Markup {
    html! {
        div.scrolls tabindex="0" {
            table {
                @if !table.header.is_empty() {
                    thead { tr { @for title in &table.header { th scope="col" { (title) } } } }
                }
                tbody { @for (name, cells) in table.rows.iter().filter_map(|row| row.split_first()) {
                    tr { th scope="row" { (name) } @for cell in cells { td { (figure(cell)) } } }
                } }
            }
        }
    }
}

/// A figure's interval or quartiles are set apart, so that they can go on a line of their own.
fn figure(cell: &str) -> Markup {
    let parts = cell.split_once(" (").filter(|(_, rest)| rest.ends_with(')') && rest.contains('–'));
    html! { @if let Some((value, spread)) = parts { (value) " " small { "(" (spread) } } @else { (cell) } }
}

/// A browser runs no script in a picture that it is given as an image.
fn gallery(pictures: &[&Picture]) -> Markup {
    html! {
        div.gallery { @for picture in pictures {
            figure {
                img alt=(picture.title) src={ "data:image/svg+xml;base64," (BASE64_STANDARD.encode(&picture.svg)) };
                figcaption { strong { (picture.title) "." } " " (picture.caption) }
            }
        } }
    }
}
