# Inference: an edge `first` followed by an edge `second` implies an edge `implies`.
chains:
  - {name: contains_transitive, first: contains, second: contains, implies: contains}
  - {name: depends_on_transitive, first: depends_on, second: depends_on, implies: depends_on}
  - {name: inherits_transitive, first: inherits, second: inherits, implies: inherits}
  - {name: causes_transitive, first: causes, second: causes, implies: causes}
  - {name: leads_to_transitive, first: leads_to, second: leads_to, implies: leads_to}
  - {name: works_on_uses, first: works_on, second: uses, implies: uses}
