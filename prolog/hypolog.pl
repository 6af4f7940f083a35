:- module(hypolog, []).
