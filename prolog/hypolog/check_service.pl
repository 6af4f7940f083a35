:- module(hypolog_check_service,
          [ load_rules/2,               % +Text, -Reply
            answers/2,                  % +Goal, -Reply
            or_false/1                  % :Goal
          ]).
:- use_module(loader, [load_source/3]).
:- use_module(proof, [bounded_proof/3, proof_budget/1]).
:- autoload(library(apply), [maplist/3]).

/** <module> The rules of a .hyp file that recurse or compute, for Python
*/

:- meta_predicate or_false(0).

%!  load_rules(+Text:string, -Reply) is det.

load_rules(Text, []) :-
    load_source(source("rules", Text), hypolog_rules, _).

%!  or_false(:Goal) is nondet.
%
%   A built-in is false of an argument of the wrong kind, such as a name in arithmetic.

or_false(Goal) :-
    catch(Goal, error(Error, Context), wrong_kind(Error, Context)).

wrong_kind(Error, Context) :-
    functor(Error, Name, _),
    \+ memberchk(Name, [type_error, domain_error, evaluation_error]),
    throw(error(Error, Context)).

%!  answers(+Goal, -Reply) is det.
%
%   Reply is `[Rows]`, with the arguments of each answer, or `[]` if they could
%   not all be found. A ground goal has one row, which is empty, or none.

answers(Goal, Reply) :-
    proof_budget(Inferences),
    bounded_proof(rows(Goal, Rows), Inferences, Outcome),
    (   Outcome == true
    ->  Reply = [Rows]
    ;   Reply = []
    ).

rows(Goal, Rows) :-
    (   ground(Goal)
    ->  findall([], once(or_false(hypolog_rules:Goal)), Rows)
    ;   Goal =.. [_|Arguments],
        findall(Arguments, hypolog_rules:Goal, Found),
        ground(Found),
        sort(Found, Sorted),
        maplist(maplist(plain), Sorted, Rows)
    ).

plain(Term, Plain) :-
    (   number(Term)
    ->  Plain = Term
    ;   string(Term)
    ->  Plain = ["string", Term]
    ;   is_list(Term)
    ->  maplist(plain, Term, Items),
        Plain = ["list", Items]
    ;   atom(Term)
    ->  atom_string(Term, Plain)
    ;   Term =.. [Name|Arguments],
        atom_string(Name, Text),
        maplist(plain, Arguments, Items),
        Plain = ["compound", Text, Items]
    ).
