# Each entry is explained in ../en/language.yaml.

modifiers: before

determiners: >
  der die das den dem des ein eine einer eines einem einen dieser diese dieses diesem diesen sein seine seiner seinem
  seinen ihr ihre ihrer ihrem ihren kein keine keiner keinem keinen jeder jede jedes alle beide
linking_words: von vom
conjunctions: und oder sowie
function_words: >
  aber als am an andere anderen auch auf aus bei beim bereits bis da dann dass durch er es fur gegen hat hatte haben im
  in ist jedoch konnte mit nach nicht noch nur ohne sehr seit sich sie sind so sonstige trotz uber um unter vor war
  waren wahrend wegen weil wenn werden wie wir wird wurde wurden zu zum zur zwischen

titles: dr prof hr fr med abb vs
abbreviations: bds bzw ca etc evtl ggf inkl li mg min ml mm nr pat re sog std tbl tgl usw vgl

# Umlauts may be typed as two letters, and Latin words have c for k and z: Ulkus, Ulcus.
spellings: {ae: a, oe: o, ue: u, k: c, z: c}
endings: {e: "", en: "", er: "", es: "", em: "", s: "", ss: ss, us: us, is: is, os: os, ps: ps, nisse: nis, nissen: nis,
          eln: el, ern: "", ers: "", ens: "", ems: "", eme: "", emen: "", ere: "", eren: "", erer: "",
          eres: "", erem: "", itiden: itis}
invariant: leben lebe mag suchte suchten kratzen

term_qualifiers:
  - ', (Erreger|Lokalisation|Teil|Typ) nicht n(ä|ae)her bezeichnet$'
  - '^(sonstige und )?nicht n(ä|ae)her bezeichnete[rs]? '
  - '[,:]? \(?(nicht n(ä|ae)her bezeichnet|anderenorts nicht klassifiziert|o\. ?n\. ?a\.)\)?(,.*)?$'
  - ',? ohne Angabe .*$'
  - '^(sonstige|andere)[rs]? (n(ä|ae)her bezeichnete[rs]? )?'

class_names: >
  krankheit erkrankung leiden storung syndrom zustand symptom zeichen befund problem anomalie dysfunktion funktion
  prozess medikament medikation arzneimittel substanz verbindung mittel praparat verfahren untersuchung behandlung
  therapie
substance_kinds: >
  mittel medikament arzneimittel substanz verbindung hemmer inhibitor antagonist agonist blocker modulator analogon
  derivat metabolit praparat losung faktor kombination
joining_words: der des dem den die das von vom im in am an ist sind war waren

derivations: {ie: isch, ose: otisch, itis: itisch, etes: etisch}
meaningful_endings: itis os
cause_words: induziert assoziiert bedingt
measure_words: spiegel konzentration wert bestimmung serum blut plasma gesamt
giving_words: infusion infundiert gabe gegeben
degree_prefixes: hyper hypo
same_words:
  - erhohung erhoht anstieg
  - verminderung vermindert erniedrigt abfall
subtype_words: typ subtyp
