"""From tweets to attributions, terms and clouds. `explain` and `report` both call it."""
