//! A map for the few entries that one entity has. It keeps its room when it is cleared, which a `BTreeMap` does not.

#[derive(Clone)]
pub(crate) struct SortedMap<K, V>(Vec<(K, V)>);

impl<K: Copy + Ord, V: Copy> SortedMap<K, V> {
    pub(crate) const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(crate) fn get(&self, key: K) -> Option<V> {
        self.0.binary_search_by_key(&key, |entry| entry.0).ok().map(|index| self.0[index].1)
    }

    pub(crate) fn set(&mut self, key: K, value: V) {
        match self.0.binary_search_by_key(&key, |entry| entry.0) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (key, value)),
        }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (K, V)> + Clone {
        self.0.iter().copied()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Copy + Ord, V: Copy> FromIterator<(K, V)> for SortedMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        entries.into_iter().for_each(|(key, value)| map.set(key, value));
        map
    }
}
