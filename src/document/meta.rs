//! The game's own data on a declaration.

use std::collections::BTreeMap;

use super::{Node, Read, Report, Shape, entries};

/// A `meta` object: each key's value as compact JSON, with its numbers and the order of its keys as written.
#[derive(Clone, Debug, Default)]
pub struct Meta(pub(crate) BTreeMap<String, String>);

impl Read for Meta {
    const SHAPE: &'static Shape = &Shape::Map(&Shape::Any);

    fn read(node: &Node<'_>, report: &mut Report) -> Option<Self> {
        let entries = entries(node, report)?;
        Some(Self(entries.into_iter().map(|(_, key, value)| (key.to_owned(), compact(value, report))).collect()))
    }
}

fn compact(node: &Node<'_>, report: &mut Report) -> String {
    let string = |text: &str| serde_json::Value::from(text).to_string();
    match node {
        Node::StringLit(text) => string(&text.value),
        Node::NumberLit(number) => number.value.to_owned(),
        Node::BooleanLit(flag) => flag.value.to_string(),
        Node::NullKeyword(_) => "null".to_owned(),
        Node::Array(array) => {
            let items: Vec<_> = array.elements.iter().map(|item| compact(item, report)).collect();
            format!("[{}]", items.join(","))
        }
        Node::Object(_) => {
            let entries = entries(node, report).unwrap_or_default().into_iter();
            let items: Vec<_> = entries.map(|(_, key, value)| string(key) + ":" + &compact(value, report)).collect();
            format!("{{{}}}", items.join(","))
        }
    }
}
