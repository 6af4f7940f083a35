:- module(hypolog_likeness,
          [ covered_alike/4             % +Module, +Language, +Example, +Other
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(ordsets), [ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(collapse).

/** <module> Examples that no rule can tell apart

If the facts about one example collapse into the facts about another, leaving
all other objects where they are, then each proof for the first maps to a proof
for the second, whatever the size of the rule.
*/

%   An object in more facts than this is taken to be shared, and is left in place.
most_facts_of_an_object(40).
most_facts(500).

%!  covered_alike(+Module, +Language, +Example, +Other) is semidet.
%
%   Every rule of Language that covers Example covers Other. Failure proves nothing.

covered_alike(Module, Language, Example, Other) :-
    get_dict(relations, Language, Declared),
    forall(member(Relation, Declared), arg(4, Relation, table)),
    get_dict(head_types, Language, DeclaredTypes),
    findall(Name-Types, member(relation(Name, Types, _, _), Declared), Named),
    strict_types([example-DeclaredTypes|Named], [example-HeadTypes|Relations]),
    surroundings(Module, Relations, HeadTypes, Example, Own, Facts),
    surroundings(Module, Relations, HeadTypes, Other, _, OtherFacts),
    findall(Object-_, member(Object, Own), Variables),
    maplist(literal(Variables), Facts, General),
    Facts = [_Head|Unmoved],
    append(OtherFacts, Unmoved, Known),
    maplist(literal([]), Known, Specific),
    catch(collapses(General, Specific, _, [steps(100 000)]), collapse_undecided, fail).

%   An object is Type-Value, unless a variable could stand where types differ.
strict_types(Relations, Strict) :-
    (   member(_-Types, Relations),
        memberchk(any, Types)
    ->  findall(Name-Untyped, ( member(Name-Some, Relations), findall(any, member(_, Some), Untyped) ), Strict)
    ;   Strict = Relations
    ).

%   Own are the objects that belong to Example. It heads the Facts about them.
surroundings(Module, Relations, Types, Example, Own, [example-Objects|Facts]) :-
    Example =.. [_|Values],
    pairs_keys_values(Objects, Types, Values),
    spread(Objects, Module, Relations, [], Own, [], Facts).

spread([], _, _, Own, Own, Facts, Facts).
spread([Object|Objects], Module, Relations, Own0, Own, Facts0, Facts) :-
    (   \+ memberchk(Object, Own0),
        facts_about(Module, Relations, Object, About),
        ord_union(Facts0, About, Facts1),
        length(Facts1, Count),
        most_facts(Most),
        Count =< Most
    ->  ord_subtract(About, Facts0, New),
        findall(Next, ( member(_-Values, New), member(Next, Values) ), Neighbours),
        append(Objects, Neighbours, Queue),
        spread(Queue, Module, Relations, [Object|Own0], Own, Facts1, Facts)
    ;   spread(Objects, Module, Relations, Own0, Own, Facts0, Facts)
    ).

facts_about(Module, Relations, Object, Facts) :-
    most_facts_of_an_object(Most),
    TooMany is Most + 1,
    once(findnsols(TooMany, fact(Name)-Values, fact_with(Module, Relations, Object, Name, Values), Found)),
    \+ length(Found, TooMany),
    sort(Found, Facts).

fact_with(Module, Relations, Object, Name, Objects) :-
    member(Name-Types, Relations),
    pairs_keys_values(Objects, Types, Values),
    member(Object, Objects),
    Goal =.. [Name|Values],
    call(Module:Goal).

%   The label is an argument, so that no relation's name can be taken for logic.
literal(Variables, Label-Values, Literal) :-
    maplist(image(Variables), Values, Images),
    Literal =.. [holds, Label|Images].

image(Variables, Value, Image) :-
    ( memberchk(Value-Variable, Variables) -> Image = Variable ; Image = Value ).
