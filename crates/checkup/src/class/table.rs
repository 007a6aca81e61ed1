//! The marks of the class, for stdout.

use std::io;

use plain_text::sheet::{self, Cell};
use plain_text::{columns, inert};

use super::Marked;
use crate::marks::Scheme;
use crate::options::Args;

/// In the form that `args` ask for.
pub fn of(class: &[Marked], args: &Args) -> io::Result<String> {
    if args.json {
        return class.iter().map(|it| it.results.json(it)).collect();
    }
    let categories = Scheme::of(args.kind).categories;
    let names = categories.iter().map(|category| category.name);
    let headings = Vec::from_iter(["name"].into_iter().chain(names).chain(["score"]));
    if args.csv {
        let cell = |figure: Option<u32>| figure.map_or(Cell::EMPTY, |it| Cell::count(it as usize));
        let rows = class
            .iter()
            .map(|it| row(Cell::text(&it.name), figures(it).map(cell)));
        return Ok(sheet::csv(&headings, rows));
    }
    let weights = categories.iter().map(|it| it.weight).chain([100]);
    let mut rows = vec![
        headings.into_iter().map(String::from).collect(),
        row(
            "(weight)".into(),
            weights.map(|weight| format!("({weight})")),
        ),
    ];
    let cell = |figure: Option<u32>| figure.map_or("-".into(), |it| it.to_string());
    rows.extend(
        class
            .iter()
            .map(|it| row(inert(&it.name), figures(it).map(cell))),
    );
    Ok(columns(&rows))
}

fn figures(marked: &Marked) -> impl Iterator<Item = Option<u32>> {
    let percents = marked.mark.categories.iter().map(|part| part.percent);
    percents.chain([Some(marked.mark.score)])
}

fn row<T>(first: T, others: impl Iterator<Item = T>) -> Vec<T> {
    [first].into_iter().chain(others).collect()
}
