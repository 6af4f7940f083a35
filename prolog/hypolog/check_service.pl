:- module(hypolog_check_service,
          [ load_rules/2,               % +Text, -Reply
            answers/2,                  % +Goal, -Reply
            results/4,                  % +Name, +Arity, +Objects, -Reply
            or_false/1                  % :Goal
          ]).
:- use_module(loader, [load_source/3]).
:- use_module(proof, [bounded_proof/3, proof_budget/1]).
:- autoload(library(apply), [maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, member/2]).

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

%!  results(+Name, +Arity, +Objects:list, -Reply) is det.
%
%   Reply has the ground last arguments of a relation whose other arguments are
%   among Objects. A long call gives none, and too many calls give none at all.

results(Name, Arity, Objects, Reply) :-
    proof_budget(Inferences),
    functor(Goal, Name, Arity),
    (   Goal =.. [_|Arguments],
        append(Inputs, [Result], Arguments),
        Share is Inferences // 100,
        bounded_proof(findall(Result, result(Goal, Inputs, Objects, Share, Result), Found), Inferences, true)
    ->  sort(Found, Sorted),
        maplist(plain, Sorted, Reply)
    ;   Reply = []
    ).

result(Goal, Inputs, Objects, Inferences, Result) :-
    maplist(among(Objects), Inputs),
    catch(call_with_inference_limit(findall(Result, hypolog_rules:Goal, Results), Inferences, Outcome),
          error(_, _),
          fail),
    Outcome \== inference_limit_exceeded,
    member(Result, Results),
    ground(Result).

among(Objects, Object) :-
    member(Object, Objects).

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
