"""Lowers phases, routines, actions, triggers and steps to instructions."""
