//! A report as CSV: one number to a row, ready for a pivot table.

use serde_json::{Map, Value, json};

use super::Summary;

/// The fields that say what a number is of. Each has a column.
const LABELS: [&str; 5] = ["t", "status", "source", "type", "step"];

/// A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
fn cell(value: &Value) -> String {
    match value {
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        number => number.to_string(),
    }
}

/// An entity's fields as objects of numbers and labels, each with the field that it came from.
fn records(entity: &Value) -> Vec<(&str, Map<String, Value>)> {
    let mut records = Vec::new();
    for (key, value) in entity.as_object().into_iter().flatten() {
        match value {
            Value::Array(all) => records.extend(all.iter().flat_map(Value::as_object).map(|it| (&**key, it.clone()))),
            Value::Object(one) => records.push((key, one.clone())),
            Value::Number(_) => records.push((key, Map::from_iter([(String::new(), value.clone())]))),
            _ => {}
        }
    }
    records
}

pub fn csv(summary: &Summary) -> csv::Result<String> {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    writer.write_record([&["rules", "entity", "measure"][..], &LABELS, &["value"]].concat())?;
    for (side, entity) in summary.sides.iter().flat_map(|side| side.entities.iter().map(move |it| (side, json!(it)))) {
        for (field, record) in records(&entity) {
            let labels = LABELS.map(|label| record.get(label).map(cell).unwrap_or_default());
            for (key, value) in record.iter().filter(|(key, _)| !LABELS.contains(&key.as_str())) {
                let measure = if key.is_empty() { field.into() } else { format!("{field}.{key}") };
                let head = [cell(&json!(side.rules)), cell(&entity["name"]), measure];
                writer.write_record(head.iter().chain(&labels).chain([&cell(value)]))?;
            }
        }
    }
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).into())
}
