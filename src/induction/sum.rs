//! The normal form of integer arithmetic: a sum of products of atoms.
//!
//! ART compares descriptions by structure, so `(k + 1) + 1` and `k + 2` differ there. Multiplied
//! out they are equal, and they read better too.

use super::TermId;

const MAX_PRODUCTS: usize = 8;
const MAX_DEGREE: usize = 4;

/// In order of factors, so the constant comes first. No coefficient is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum(Vec<Product>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Product {
    pub coefficient: i128,
    /// In order of id.
    pub factors: Vec<TermId>,
}

impl Sum {
    pub fn constant(coefficient: i128) -> Self {
        Self(
            (coefficient != 0)
                .then_some(Product { coefficient, factors: vec![] })
                .into_iter()
                .collect(),
        )
    }

    pub fn atom(atom: TermId) -> Self {
        Self(vec![Product { coefficient: 1, factors: vec![atom] }])
    }

    pub fn products(&self) -> &[Product] {
        &self.0
    }

    pub fn is_atom(&self, atom: TermId) -> bool {
        matches!(&self.0[..], [Product { coefficient: 1, factors }] if factors[..] == [atom])
    }

    pub fn as_constant(&self) -> Option<i128> {
        match &self.0[..] {
            [] => Some(0),
            [only] if only.factors.is_empty() => Some(only.coefficient),
            _ => None,
        }
    }

    /// `self + sign · other`, unless it outgrows the limits.
    pub fn plus(&self, other: &Self, sign: i128) -> Option<Self> {
        let mut sum = self.clone();
        for product in &other.0 {
            sum.add(product.coefficient.checked_mul(sign)?, product.factors.clone())?;
        }
        (sum.0.len() <= MAX_PRODUCTS).then_some(sum)
    }

    /// None if a coefficient is odd.
    pub fn halved(&self) -> Option<Self> {
        let half = |it: &Product| {
            (it.coefficient % 2 == 0)
                .then(|| Product { coefficient: it.coefficient / 2, ..it.clone() })
        };
        self.0.iter().map(half).collect::<Option<_>>().map(Self)
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        let mut sum = Self::default();
        for left in &self.0 {
            for right in &other.0 {
                let mut factors = left.factors.clone();
                for &factor in &right.factors {
                    factors.insert(factors.partition_point(|&earlier| earlier < factor), factor);
                }
                if factors.len() > MAX_DEGREE {
                    return None;
                }
                sum.add(left.coefficient.checked_mul(right.coefficient)?, factors)?;
            }
        }
        (sum.0.len() <= MAX_PRODUCTS).then_some(sum)
    }

    fn add(&mut self, coefficient: i128, factors: Vec<TermId>) -> Option<()> {
        match self.0.binary_search_by(|product| product.factors.cmp(&factors)) {
            Err(_) if coefficient == 0 => {}
            Err(index) => self.0.insert(index, Product { coefficient, factors }),
            Ok(index) => match self.0[index].coefficient.checked_add(coefficient)? {
                0 => drop(self.0.remove(index)),
                total => self.0[index].coefficient = total,
            },
        }
        Some(())
    }
}
