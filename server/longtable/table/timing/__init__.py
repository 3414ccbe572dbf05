"""The parts of a clock besides the decision's own: time banks, deadlines and warnings."""
