//! The `STOR` section of a save: a list of mods, each with its storage.
//!
//! Version 2 holds each as a [`GraphRecord`]. Version 1 held a tree, as a flat list of [`Token`]s.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    Stored,
    graph::{Buffer, Entry, Graph, Value},
};
use crate::world::codec::{Checked, Decoder, Encoder, require};

const WHAT: &str = "a mod's storage";

/// A graph in canonical form.
#[derive(Serialize, Deserialize)]
struct GraphRecord {
    tables: Vec<Vec<Entry>>,
    texts: Vec<Box<[u8]>>,
    buffers: Vec<Box<[u8]>>,
}

/// In version 1, a table is its keys and values in turn, and then `Close`. A table inside it starts with `Open`.
#[derive(Deserialize)]
enum Token {
    Flag(bool),
    Number(f64),
    Text(Box<[u8]>),
    Open,
    Close,
}

/// Writes the storage of the mods that have anything in it.
pub fn save(stored: &Stored, encoder: &mut Encoder) {
    let mut records = Vec::new();
    for (owner, graph) in stored.iter().filter(|(_, graph)| graph.has_savable_entries()) {
        let graph = graph.canonical().graph;
        let record = GraphRecord {
            tables: (0..graph.tables.len()).map(|table| graph.entries_of(table).to_vec()).collect(),
            texts: graph.texts,
            buffers: graph.buffers.into_iter().map(|buffer| buffer.bytes).collect(),
        };
        records.push((&**owner, record));
    }
    encoder.write(&records);
}

/// Reads a section of this version.
pub fn load(decoder: &mut Decoder, version: u32) -> Checked<Stored> {
    let mut stored = Stored::new();
    for _ in 0..decoder.read::<usize>()? {
        let owner: String = decoder.read()?;
        let graph = if version == 1 { graph_of_tokens(decoder.read()?)? } else { graph_of_record(decoder.read()?) };
        check(&graph)?;
        stored.insert(owner.into(), Arc::new(graph));
    }
    Ok(stored)
}

fn graph_of_record(record: GraphRecord) -> Graph {
    let buffers = record.buffers.into_iter().map(|bytes| Buffer { bytes, address: 0 }).collect();
    let mut graph = Graph { texts: record.texts, buffers, ..Graph::default() };
    for entries in record.tables {
        graph.push_table(&entries);
    }
    graph
}

fn graph_of_tokens(tokens: Vec<Token>) -> Checked<Graph> {
    let mut graph = Graph::default();
    let mut text_numbers = FxHashMap::<Box<[u8]>, u32>::default();
    // The keys and values of each table in turn, and the tables that have not yet been closed.
    let mut tables: Vec<Vec<Value>> = vec![Vec::new()];
    let mut open_tables = vec![0];
    for token in tokens {
        let Some(&current) = open_tables.last() else { break };
        let value = match token {
            Token::Flag(flag) => Value::Flag(flag),
            Token::Number(number) => Value::Number(number.to_bits()),
            Token::Text(text) => Value::Text(*text_numbers.entry(text).or_insert_with_key(|text| {
                graph.texts.push(text.clone());
                graph.texts.len() as u32 - 1
            })),
            Token::Open => {
                open_tables.push(tables.len());
                tables.push(Vec::new());
                Value::Table(tables.len() as u32 - 1)
            }
            Token::Close => {
                open_tables.pop();
                continue;
            }
        };
        tables[current].push(value);
    }
    require(open_tables.is_empty(), WHAT)?;
    for values in tables {
        let entries: Vec<Entry> = values.as_chunks().0.iter().map(|&[key, value]| Entry { key, value }).collect();
        graph.push_table(&entries);
    }
    Ok(graph)
}

/// Refuses a graph that names what it does not have, or that has a key which Lua would refuse.
fn check(graph: &Graph) -> Checked<()> {
    require(!graph.tables.is_empty(), WHAT)?;
    for entry in &graph.entries {
        for value in [entry.key, entry.value] {
            let exists = match value {
                Value::Text(index) => (index as usize) < graph.texts.len(),
                Value::Buffer(index) => (index as usize) < graph.buffers.len(),
                Value::Table(index) => (index as usize) < graph.tables.len(),
                Value::Foreign(_) => false,
                Value::Flag(_) | Value::Number(_) | Value::Vector(_) => true,
            };
            require(exists, WHAT)?;
        }
        let has_nan_key = match entry.key {
            Value::Number(bits) => f64::from_bits(bits).is_nan(),
            Value::Vector(components) => components.iter().any(|&bits| f32::from_bits(bits).is_nan()),
            _ => false,
        };
        require(!has_nan_key, WHAT)?;
    }
    Ok(())
}
