//! From names to ids and back.

use hashbrown::HashMap;

use super::{Id, NameKind};
use crate::document::{Meta, Name, Report, quoted, suggestion};
use crate::{Error, ErrorKind, Result, Word};

/// The names of one kind. They are numbered from 1 in the order of their declaration, unless the rules were reloaded:
/// a name then keeps the number that it had, even while it is gone.
#[derive(Default)]
pub(crate) struct NameList {
    /// By number, those that are gone included.
    known: Vec<String>,
    by_lower_case: HashMap<String, u32>,
    /// By number, its place from 1 among those that these rules declare; 0 if it is gone.
    ranks: Vec<u32>,
    /// By rank, its number.
    declared: Vec<u32>,
    meta: HashMap<u32, Meta>,
}

impl NameList {
    /// The highest number.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.known.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.declared.iter().filter_map(|&number| self.name(number))
    }

    #[inline]
    fn rank(&self, number: u32) -> u32 {
        self.ranks.get((number as usize).wrapping_sub(1)).copied().unwrap_or(0)
    }

    pub(crate) fn name(&self, number: u32) -> Option<&str> {
        self.last_name(number).filter(|_| self.rank(number) > 0)
    }

    /// Even if it is gone.
    pub(crate) fn last_name(&self, number: u32) -> Option<&str> {
        self.known.get((number as usize).checked_sub(1)?).map(String::as_str)
    }

    fn number(&self, name: &str) -> Option<u32> {
        let number = self.by_lower_case.get(name).or_else(|| self.by_lower_case.get(&name.to_lowercase()));
        number.copied().filter(|&number| self.rank(number) > 0)
    }

    pub(crate) fn meta(&self, number: u32, key: &str) -> Option<&str> {
        self.meta.get(&number)?.0.get(key).map(String::as_str)
    }
}

/// The names of every kind.
#[derive(Default)]
pub(crate) struct Names([NameList; NameKind::ALL.len()]);

impl Names {
    /// None is declared yet, but each of these will get the number that it has here.
    pub(super) fn for_successor(&self) -> Self {
        Self(self.0.each_ref().map(|list| NameList {
            known: list.known.clone(),
            by_lower_case: list.by_lower_case.clone(),
            ranks: vec![0; list.len()],
            ..NameList::default()
        }))
    }

    /// Whether every name that `earlier` knows has the same number here.
    pub(super) fn keeps_numbers_of(&self, earlier: &Self) -> bool {
        let mut lists = self.0.iter().zip(&earlier.0);
        lists.all(|(new, old)| old.by_lower_case.iter().all(|(name, n)| new.by_lower_case.get(name) == Some(n)))
    }

    #[inline]
    pub(crate) fn of(&self, kind: NameKind) -> &NameList {
        &self.0[kind as usize]
    }

    /// The highest id of one kind.
    pub(crate) fn count<I: Id>(&self) -> usize {
        self.of(I::KIND).len()
    }

    /// Every id of one kind, in the order of declaration.
    pub(crate) fn ids<I: Id>(&self) -> impl Iterator<Item = I> + Clone {
        self.of(I::KIND).declared.iter().copied().filter_map(I::new)
    }

    /// The id that the name would have without any reload, so that worlds with different pasts agree on it. It is 0 if
    /// the name is gone.
    #[inline]
    pub(crate) fn rank<I: Id>(&self, id: I) -> u32 {
        self.of(I::KIND).rank(id.get())
    }

    #[inline]
    pub(crate) fn with_rank<I: Id>(&self, rank: u32) -> Option<I> {
        I::new(*self.of(I::KIND).declared.get((rank as usize).wrapping_sub(1))?)
    }

    /// Whether these rules declare it.
    #[inline]
    pub(crate) fn has<I: Id>(&self, id: I) -> bool {
        self.rank(id) > 0
    }

    /// The name's id, which is new unless the name was already known.
    pub(crate) fn declare<I: Id>(&mut self, name: &str) -> I {
        let list = &mut self.0[I::KIND as usize];
        let number = *list.by_lower_case.entry(name.to_lowercase()).or_insert_with(|| {
            list.known.push(String::new());
            list.ranks.push(0);
            list.known.len() as u32
        });
        if list.rank(number) == 0 {
            list.declared.push(number);
            (list.known[number as usize - 1], list.ranks[number as usize - 1]) =
                (name.into(), list.declared.len() as u32);
        }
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
            Some(id) if !self.has(id) => Err(unknown_id(argument, I::KIND, id.get())),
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
