"""What a change to a catalogue means: how its compiled entries differ, and what that breaks."""
