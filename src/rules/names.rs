//! From names to ids and back.

use hashbrown::HashMap;

use super::{Id, NameKind};
use crate::document::{Meta, Name, Report, quoted, suggestion};
use crate::{Error, ErrorKind, Result, Word};

/// The names of one kind, numbered from 1 in the order of their declaration.
#[derive(Default)]
pub(crate) struct NameList {
    declared: Vec<String>,
    by_lower_case: HashMap<String, u32>,
    meta: HashMap<u32, Meta>,
}

impl NameList {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.declared.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.declared.iter().map(String::as_str)
    }

    pub(crate) fn name(&self, number: u32) -> Option<&str> {
        self.declared.get((number as usize).checked_sub(1)?).map(String::as_str)
    }

    fn number(&self, name: &str) -> Option<u32> {
        self.by_lower_case.get(name).or_else(|| self.by_lower_case.get(&name.to_lowercase())).copied()
    }

    pub(crate) fn meta(&self, number: u32, key: &str) -> Option<&str> {
        self.meta.get(&number)?.0.get(key).map(String::as_str)
    }
}

/// The names of every kind.
#[derive(Default)]
pub(crate) struct Names([NameList; NameKind::ALL.len()]);

impl Names {
    #[inline]
    pub(crate) fn of(&self, kind: NameKind) -> &NameList {
        &self.0[kind as usize]
    }

    pub(crate) fn count<I: Id>(&self) -> usize {
        self.of(I::KIND).len()
    }

    /// Every id of one kind, in order.
    pub(crate) fn ids<I: Id>(&self) -> impl Iterator<Item = I> + Clone + use<I> {
        (1..=self.count::<I>() as u32).filter_map(I::new)
    }

    /// The name's id, which is new unless the name was already declared.
    pub(crate) fn declare<I: Id>(&mut self, name: &str) -> I {
        let list = &mut self.0[I::KIND as usize];
        let number = *list.by_lower_case.entry(name.to_lowercase()).or_insert_with(|| {
            list.declared.push(name.into());
            list.declared.len() as u32
        });
        I::new(number).expect("numbers start at 1")
    }

    pub(crate) fn set_meta<I: Id>(&mut self, id: I, meta: &Meta) {
        self.0[I::KIND as usize].meta.insert(id.get(), meta.clone());
    }

    pub(crate) fn get<I: Id>(&self, name: &str) -> Option<I> {
        I::new(self.of(I::KIND).number(name)?)
    }

    pub(crate) fn find<I: Id>(&self, name: &str) -> Result<I> {
        self.get(name).ok_or_else(|| {
            let hint = suggestion(name, self.of(I::KIND).iter());
            Error::new(ErrorKind::UnknownName, format_args!("no {} {}.{hint}", I::KIND.word(), quoted(name)))
        })
    }

    /// Looks up a name in a file, and reports it if nothing declares it.
    pub(crate) fn resolve<I: Id>(&self, name: &Name, report: &mut Report) -> Option<I> {
        let id = self.get(&name.text);
        if id.is_none() {
            report.unknown(name.at, I::KIND.word(), &name.text, self.of(I::KIND).iter());
        }
        id
    }

    /// Refuses an id that these rules did not give.
    #[inline]
    pub(crate) fn check<I: Id>(&self, argument: &str, id: Option<I>) -> Result<()> {
        match id {
            Some(id) if id.get() as usize > self.count::<I>() => Err(unknown_id(argument, I::KIND, id.get())),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn check_all<I: Id>(&self, argument: &str, ids: &[I]) -> Result<()> {
        ids.iter().try_for_each(|&id| self.check(argument, Some(id)))
    }
}

#[cold]
pub(crate) fn unknown_id(argument: &str, kind: NameKind, number: u32) -> Error {
    Error::new(ErrorKind::UnknownName, format_args!("{argument}: the rules have no {} with id {number}", kind.word()))
}
