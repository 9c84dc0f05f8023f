//! Every way that materials change, in one form, for the encyclopedia.

use super::{Conditions, EMPTY, MaterialId, MaterialSet, Product, Registry, Write, names::sentence_case};

pub struct Recipe {
    /// For each thing that it takes, the materials that will do.
    pub takes: Vec<Vec<MaterialId>>,
    pub gives: Vec<MaterialId>,
    /// When it happens, or what it is called.
    pub note: String,
}

fn made_by<'a>(products: impl IntoIterator<Item = &'a Product>) -> Vec<MaterialId> {
    let mut made: Vec<_> = products.into_iter().flat_map(Product::materials).filter(|&id| id != EMPTY).collect();
    made.sort_unstable();
    made.dedup();
    made
}

fn note(id: &str, conditions: &Conditions) -> String {
    let bounds = [("above", conditions.min_temp), ("below", conditions.max_temp)];
    let bounds = bounds
        .into_iter()
        .filter(|(_, degrees)| degrees.is_finite())
        .map(|(side, degrees)| format!(", {side} {degrees} °C"));
    let charge =
        conditions.charged.map(|charged| if charged { ", while charged" } else { ", while not charged" }.into());
    std::iter::once(sentence_case(id.rsplit(':').next().unwrap_or(id)).to_string())
        .chain(bounds)
        .chain(charge)
        .collect()
}

impl Registry {
    /// Those that take `material`, and those that give it.
    pub fn recipes(&self, material: MaterialId) -> [Vec<Recipe>; 2] {
        let mut found = [Vec::new(), Vec::new()];
        let mut add = |takes: &[&dyn Fn() -> Vec<MaterialId>],
                       is_taken: bool,
                       gives: Vec<MaterialId>,
                       note: &dyn Fn() -> String| {
            if is_taken || gives.contains(&material) {
                found[usize::from(!is_taken)].push(Recipe {
                    takes: takes.iter().map(|it| it()).collect(),
                    gives,
                    note: note(),
                });
            }
        };
        for (it, id) in self.materials.iter().zip((0..).map(MaterialId::from_index)) {
            let mut alone = |products: &[Option<&Product>], note: String| {
                add(&[&|| vec![id]], id == material, made_by(products.iter().copied().flatten()), &|| note.clone())
            };
            it.hotter.iter().for_each(|it| alone(&[Some(&it.into)], format!("Above {} °C", it.than)));
            it.colder.iter().for_each(|it| alone(&[Some(&it.into)], format!("Below {} °C", it.than)));
            it.burn.iter().for_each(|it| {
                alone(&[Some(&it.into), it.flame.as_ref(), it.smoke.as_ref()], format!("Burns from {} °C", it.at))
            });
            it.lifetime
                .iter()
                .for_each(|it| alone(&[Some(&it.into)], format!("After {:.1} s", it.span.mean_ticks() / 60.0)));
            it.emit.iter().for_each(|it| alone(&[Some(&it.material)], "Gives off".into()));
            it.breaks_into.iter().for_each(|it| alone(&[Some(it)], "In a blast".into()));
        }
        let mut between = |sets: Vec<&MaterialSet>, gives: Vec<MaterialId>, note: &dyn Fn() -> String| {
            let lists: Vec<_> = sets.iter().map(|set| || set.iter().collect::<Vec<_>>()).collect();
            let lists: Vec<&dyn Fn() -> Vec<MaterialId>> = lists.iter().map(|list| list as _).collect();
            add(&lists, sets.iter().any(|set| set.contains(material)), gives, note);
        };
        for it in &self.reactions {
            let sets = [Some(&it.a), it.b.as_ref(), it.c.as_ref()].into_iter().flatten().collect();
            between(sets, made_by(it.into.iter().flatten()), &|| note(&it.id, &it.conditions));
        }
        for it in &self.rules {
            let products = it
                .writes
                .iter()
                .filter_map(|(_, write)| if let Write::New(product) = write { Some(product) } else { None });
            between(vec![&it.of], made_by(products), &|| note(&it.id, &it.conditions));
        }
        // What names a material outright says more about it than what takes in half of them.
        found.iter_mut().for_each(|recipes| recipes.sort_by_key(|it| it.takes.iter().any(|any_of| any_of.len() > 12)));
        found
    }
}
