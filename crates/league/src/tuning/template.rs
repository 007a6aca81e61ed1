//! A command with numbers to tune in it, each written `{name=start:low..high}`.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// More would need more games than anyone has time for.
const MOST_PARAMETERS: usize = 100;

/// A command with holes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Template {
    text: String,
    /// Where each hole is in the text, and which parameter fills it.
    holes: Vec<(std::ops::Range<usize>, usize)>,
    pub(crate) parameters: Vec<Parameter>,
}

/// A number to tune. Its *position* runs from 0 at its lowest to 1 at its highest.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parameter {
    pub name: String,
    pub start: f64,
    low: f64,
    high: f64,
    pub is_whole: bool,
}

impl Template {
    /// The command with one value for each parameter.
    pub fn command(&self, values: &[f64]) -> String {
        let mut command = self.text.clone();
        for (hole, parameter) in self.holes.iter().rev() {
            command.replace_range(hole.clone(), &values[*parameter].to_string());
        }
        command
    }

    /// The values that it starts from.
    pub fn starts(&self) -> Vec<f64> {
        self.parameters.iter().map(|it| it.start).collect()
    }
}

impl Parameter {
    fn parse(name: &str, numbers: &str) -> Option<Self> {
        let (start, range) = numbers.split_once(':')?;
        let (low, high) = range.split_once("..")?;
        let words = [start, low, high].map(str::trim);
        let [start, low, high] =
            words.map(|word| word.parse().ok().filter(|n: &f64| n.abs() < 1e15));
        let (start, low, high) = (start?, low?, high?);
        (high - low > 1e-12 && (low..=high).contains(&start)).then(|| Self {
            name: name.to_owned(),
            start,
            low,
            high,
            is_whole: words.iter().all(|word| word.parse::<i64>().is_ok()),
        })
    }

    pub fn width(&self) -> f64 {
        self.high - self.low
    }

    pub fn starting_position(&self) -> f64 {
        (self.start - self.low) / self.width()
    }

    /// The value at `position`. A whole one is rounded down after `dither`, from 0 to 1, is added.
    pub fn value(&self, position: f64, dither: f64) -> f64 {
        let exact = self.low + position * self.width();
        let parts = 10_f64.powi((3 - self.width().log10().floor() as i32).max(0));
        let rounded = if self.is_whole {
            (exact + dither).floor()
        } else {
            (exact * parts).round() / parts
        };
        // Adding 0 turns -0 into 0.
        rounded.clamp(self.low, self.high) + 0.0
    }
}

impl FromStr for Template {
    type Err = String;

    /// Any other braces, such as a shell's `${NAME=x}`, are left alone. `{name}` repeats a parameter.
    fn from_str(text: &str) -> Result<Self, String> {
        let (mut holes, mut parameters) = (Vec::new(), Vec::<Parameter>::new());
        for (open, _) in text
            .match_indices('{')
            .filter(|&(open, _)| !text[..open].ends_with('$'))
        {
            let rest = &text[open + 1..];
            let Some(length) = rest
                .find(['{', '}'])
                .filter(|&end| rest[end..].starts_with('}'))
            else {
                continue;
            };
            let inside = &rest[..length];
            let (name, numbers) = inside
                .split_once('=')
                .map_or((inside, None), |(name, numbers)| (name, Some(numbers)));
            if name.is_empty()
                || !name
                    .chars()
                    .all(|c| c.is_alphanumeric() || "_-.".contains(c))
            {
                continue;
            }
            let known = parameters.iter().position(|it| it.name == name);
            match (
                numbers.map(|numbers| Parameter::parse(name, numbers)),
                known,
            ) {
                (None, None) => continue,
                (Some(None), _) => {
                    return Err(format!(
                        "{{{inside}}} should be {{{name}=START:LOW..HIGH}}, with START from LOW to HIGH"
                    ));
                }
                (Some(Some(new)), None) => parameters.push(new),
                (Some(Some(new)), Some(old)) if new != parameters[old] => {
                    return Err(format!("{name} has two ranges"));
                }
                (_, Some(_)) => {}
            }
            holes.push((
                open..open + length + 2,
                known.unwrap_or(parameters.len() - 1),
            ));
        }
        match parameters.len() {
            0 => Err("it has no number to tune, such as {depth=3:1..6}".to_owned()),
            1..=MOST_PARAMETERS => Ok(Self {
                text: text.to_owned(),
                holes,
                parameters,
            }),
            _ => Err(format!(
                "it has more than the limit of {MOST_PARAMETERS} numbers"
            )),
        }
    }
}

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Template> for String {
    fn from(template: Template) -> Self {
        template.text
    }
}
