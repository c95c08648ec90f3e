//! The normal form of integer arithmetic: a sum of products of atoms.
//!
//! ART compares descriptions by structure, so `(k + 1) + 1` and `k + 2` differ there. Multiplied
//! out they are equal, and they read better too.

index_vec::define_index_type! {
    /// An interned term, which a sum takes for an atom.
    pub struct TermId = u32;
}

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

    /// The greatest common factor of the coefficients, and what is left without it.
    pub fn primitive(&self) -> (i128, Self) {
        let common = self.0.iter().fold(0, |common, it| gcd(common, it.coefficient)).max(1);
        let reduced = |it: &Product| Product { coefficient: it.coefficient / common, ..it.clone() };
        (common, Self(self.0.iter().map(reduced).collect()))
    }

    /// The quotient, if the divisor is `±atom` plus what lacks that atom, and leaves no remainder.
    pub fn divided_by(&self, divisor: &Self) -> Option<Self> {
        let lead =
            divisor.0.iter().find(|it| it.factors.len() == 1 && it.coefficient.abs() == 1)?;
        let degree = |it: &Product| it.factors.iter().filter(|&&x| x == lead.factors[0]).count();
        if self.0.is_empty() || divisor.0.iter().map(degree).sum::<usize>() > 1 {
            return None;
        }
        let (mut rest, mut quotient) = (self.clone(), Self::default());
        while let Some(mut part) = rest.0.iter().max_by_key(|it| degree(it)).cloned() {
            part.factors.remove(part.factors.iter().position(|&x| x == lead.factors[0])?);
            part.coefficient = part.coefficient.checked_mul(lead.coefficient)?;
            let part = Self(vec![part]);
            rest = rest.plus(&part.times(divisor)?, -1)?;
            quotient = quotient.plus(&part, 1)?;
        }
        Some(quotient)
    }

    /// With each atom replaced by a sum.
    pub fn substituted(&self, mut replace: impl FnMut(TermId) -> Option<Self>) -> Option<Self> {
        self.0.iter().try_fold(Self::default(), |sum, product| {
            let mut factors = product.factors.iter();
            let part =
                factors.try_fold(Self::constant(1), |part, &it| part.times(&replace(it)?))?;
            sum.plus(&part, product.coefficient)
        })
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

pub fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.saturating_abs() } else { gcd(b, a.wrapping_rem(b)) }
}
