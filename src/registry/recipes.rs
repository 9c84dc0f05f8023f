//! Every way that materials change, in one form, for the encyclopedia.
//!
//! A *recipe* is a reaction, a rule, or a change that a material undergoes alone, such as melting or burning.

use super::{
    compiled::Registry,
    conditions::Conditions,
    ids::{EMPTY, MaterialId},
    material::Material,
    material_set::MaterialSet,
    names::sentence_case,
    product::Product,
    reaction::Reaction,
    rule::{Rule, Write},
};
use crate::limits::TICKS_PER_SECOND;

/// A recipe is listed last if more materials than this will do for one of the things that it takes. What names a
/// material outright says more about it than what takes in half of them.
const MAX_SPECIFIC_CHOICES: usize = 12;

/// One way in which some materials turn into others.
pub struct Recipe {
    /// For each thing that it takes, the materials that will do.
    pub takes: Vec<Vec<MaterialId>>,
    /// The materials that it can give, other than `empty`.
    pub gives: Vec<MaterialId>,
    /// When it happens, or what it is called.
    pub note: String,
}

impl Recipe {
    /// Whether any of a great many materials will do for something that it takes.
    fn is_general(&self) -> bool {
        self.takes.iter().any(|choices| choices.len() > MAX_SPECIFIC_CHOICES)
    }
}

impl Registry {
    /// The recipes that take `material`, and then those that give it without taking it.
    pub fn recipes(&self, material: MaterialId) -> [Vec<Recipe>; 2] {
        let mut search = RecipeSearch { subject: material, taking: Vec::new(), giving: Vec::new() };
        for (index, material) in self.materials.iter().enumerate() {
            search.visit_material(MaterialId::from_index(index), material);
        }
        for reaction in &self.reactions {
            search.visit_reaction(reaction);
        }
        for rule in &self.rules {
            search.visit_rule(rule);
        }
        search.taking.sort_by_key(Recipe::is_general);
        search.giving.sort_by_key(Recipe::is_general);
        [search.taking, search.giving]
    }
}

/// The recipes that have been found so far for one material.
struct RecipeSearch {
    /// The material whose recipes are wanted.
    subject: MaterialId,
    taking: Vec<Recipe>,
    giving: Vec<Recipe>,
}

impl RecipeSearch {
    /// Looks at the changes that `material`, which has the number `id`, undergoes alone.
    fn visit_material(&mut self, id: MaterialId, material: &Material) {
        if let Some(hotter) = &material.hotter {
            self.visit_lone_change(id, made_by([&hotter.into]), format!("Above {} °C", hotter.than));
        }
        if let Some(colder) = &material.colder {
            self.visit_lone_change(id, made_by([&colder.into]), format!("Below {} °C", colder.than));
        }
        if let Some(burn) = &material.burn {
            let products = std::iter::once(&burn.into).chain(&burn.flame).chain(&burn.smoke);
            self.visit_lone_change(id, made_by(products), format!("Burns from {} °C", burn.at));
        }
        if let Some(lifetime) = &material.lifetime {
            let seconds = lifetime.span.mean_ticks() / TICKS_PER_SECOND as f32;
            self.visit_lone_change(id, made_by([&lifetime.into]), format!("After {seconds:.1} s"));
        }
        if let Some(emit) = &material.emit {
            self.visit_lone_change(id, made_by([&emit.material]), "Gives off".into());
        }
        if let Some(debris) = &material.breaks_into {
            self.visit_lone_change(id, made_by([debris]), "In a blast".into());
        }
    }

    fn visit_reaction(&mut self, reaction: &Reaction) {
        let takes: Vec<&MaterialSet> = std::iter::once(&reaction.a).chain(&reaction.b).chain(&reaction.c).collect();
        let gives = made_by(reaction.into.iter().flatten());
        self.visit_behaviour(&reaction.id, &reaction.conditions, &takes, gives);
    }

    /// A rule counts as taking only its centre, and as giving only the cells that it makes anew.
    fn visit_rule(&mut self, rule: &Rule) {
        let products = rule.writes.iter().filter_map(|(_, write)| match write {
            Write::New(product) => Some(product),
            Write::From(_) => None,
        });
        self.visit_behaviour(&rule.id, &rule.conditions, &[&rule.of], made_by(products));
    }

    /// Keeps a change of the one material `takes`, if it concerns the subject.
    fn visit_lone_change(&mut self, takes: MaterialId, gives: Vec<MaterialId>, note: String) {
        let takes_subject = takes == self.subject;
        if let Some(list) = self.list_for(takes_subject, &gives) {
            list.push(Recipe { takes: vec![vec![takes]], gives, note });
        }
    }

    /// Keeps a reaction or rule, if it concerns the subject. Only then are its sets, which can be large, listed.
    fn visit_behaviour(&mut self, id: &str, conditions: &Conditions, takes: &[&MaterialSet], gives: Vec<MaterialId>) {
        let takes_subject = takes.iter().any(|set| set.contains(self.subject));
        if let Some(list) = self.list_for(takes_subject, &gives) {
            let takes = takes.iter().map(|set| set.iter().collect()).collect();
            list.push(Recipe { takes, gives, note: behaviour_note(id, conditions) });
        }
    }

    /// The list in which a recipe belongs, or `None` if it neither takes nor gives the subject.
    fn list_for(&mut self, takes_subject: bool, gives: &[MaterialId]) -> Option<&mut Vec<Recipe>> {
        if takes_subject {
            Some(&mut self.taking)
        } else if gives.contains(&self.subject) {
            Some(&mut self.giving)
        } else {
            None
        }
    }
}

/// The materials, other than `empty`, that any of `products` names. Each comes once, in the order of their numbers.
fn made_by<'a>(products: impl IntoIterator<Item = &'a Product>) -> Vec<MaterialId> {
    let mut made: Vec<_> = products.into_iter().flat_map(Product::materials).filter(|&id| id != EMPTY).collect();
    made.sort_unstable();
    made.dedup();
    made
}

/// The note of a reaction or rule: its name, and then its conditions on temperature and charge.
fn behaviour_note(id: &str, conditions: &Conditions) -> String {
    let bare = id.rsplit(':').next().unwrap_or(id);
    let mut note = sentence_case(bare).to_string();
    if conditions.min_temp.is_finite() {
        note += &format!(", above {} °C", conditions.min_temp);
    }
    if conditions.max_temp.is_finite() {
        note += &format!(", below {} °C", conditions.max_temp);
    }
    if let Some(pressures) = &conditions.pressures {
        if *pressures.start() > 0.0 {
            note += &format!(", above {} atm", pressures.start());
        }
        if pressures.end().is_finite() {
            note += &format!(", below {} atm", pressures.end());
        }
    }
    match conditions.charged {
        Some(true) => note += ", while charged",
        Some(false) => note += ", while not charged",
        None => {}
    }
    match conditions.in_body {
        Some(true) => note += ", while in a body",
        Some(false) => note += ", while not in a body",
        None => {}
    }
    note
}
