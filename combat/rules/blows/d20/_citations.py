"""The d20 rules that an event can cite."""

from combat.rules.citations import Citation

CITATIONS = (
    Citation(
        "d20-command",
        "The referee commands the monsters",
        "The referee may give any denizen a target, which it keeps until that figure falls or "
        "hides, or have it hold for a round or flee. The rest choose their targets by the game's "
        "targeting rule.",
        "ruling",
    ),
    Citation(
        "d20-ruling",
        "Spells and deeds",
        "A spell, or any deed that a player describes, stops the round once the orders are open "
        "and before any blow. The referee rules on who takes damage, is healed, is out of action "
        "or flees, and the ruling goes in the record.",
        "ruling",
    ),
    Citation(
        "d20-order",
        "The order of blows",
        "Spells and deeds go first, then missiles, then melee. Within each the highest Dexterity "
        "goes first, and turn order breaks ties. The fallen don't strike. A melee blow meant for "
        "one of them passes to the first of its group still standing; a missile is lost.",
        "ruling",
    ),
    Citation(
        "d20-attack",
        "The attack roll",
        "An attack hits if a d20 plus the attacker's bonus reaches the target's score to hit, "
        "which is 19 less its armour class unless given. A missile has +1 at short range and −1 "
        "at long. A shot into a fight uses that same d20 for the Friendly Fire Number, and a "
        "friend who is hit takes the damage.",
        "ruling",
    ),
    Citation(
        "d20-hit-points",
        "Hit points",
        "Hit points given as dice are rolled as the figure's first round begins. A hit takes off "
        "the attacker's damage, at least 1 if it is rolled, and a figure at 0 is dead. Healing "
        "stops at full strength.",
        "ruling",
    ),
)
