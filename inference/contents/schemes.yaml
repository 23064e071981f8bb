# The numbers of people that python-stdnum can check, by semantic type and by its module's name.
# Numbers that only companies have, and VAT numbers, are left out.
#
#   is       what evidence calls it
#   shapes   how it is written: 3-2-4 is groups of so many digits, A is a letter, and X is either.
#            Numbers of these shapes count when more of them pass than chance allows.
#   sure     shapes that little else has, so that one valid number counts
#   cued     shapes that count only after a cue, as every shape does without its separators.
#            Plain digits belong here if there is no check digit, or only Luhn's.
#   cues     words that name it, in lower case and without accents
#   pattern  how it must start, where the module also accepts numbers that are not people's
#
# Where two schemes fit equally well, the earlier one is reported.

us_ssn:
  us.ssn: {is: US Social Security number, sure: 3-2-4, cued: 3 2 4, cues: "ssn, ss, social security"}

card_number:
  luhn:
    is: payment card number
    sure: 16, 4 4 4 4, 4-4-4-4, 4 6 5, 4-6-5, 4 6 4, 4-6-4
    shapes: 14, 15, 19, 4 4 4 4 3, 4.4.4.4
    cued: "13"
    cues: card, cc, visa, mastercard, amex, kreditkarte, carte, tarjeta, carta, cartao
    pattern: '(4\d{12}|(3[68]\d|30[0-5])\d{11}|3[47]\d{13}|(4\d\d|5[0-8]\d|2[2-7]\d|35[2-8]|6[024-7]\d)\d{13}(\d{3})?)$'

iban:
  iban: {is: IBAN, sure: IBAN, cues: iban}

national_id:
  ar.dni: {is: Argentine identity number, cued: "2.3.3, 1.3.3", cues: dni}
  be.nn: {is: Belgian national number, sure: "2.2.2-3.2, 2.2.2-3 2", shapes: "11, 2 2 2 3 2, 6-3-2, 6 3 2", cues: "rijksregisternummer, registre national, niss, insz, rrn"}
  be.bis: {is: Belgian BIS number, sure: 2.2.2-3.2, shapes: "11, 2 2 2 3 2", cues: "bis, bisnummer, niss, insz"}
  be.eid: {is: Belgian identity card number, sure: 3-7-2, shapes: "12", cues: "eid, identiteitskaart"}
  bg.egn: {is: Bulgarian personal number, shapes: "10, 6 3 1, 6 4", cues: "egn, егн"}
  bg.pnf: {is: Bulgarian foreigner's number, shapes: "10, 4 3 3", cues: "lnch, лнч"}
  br.cpf: {is: Brazilian CPF, sure: 3.3.3-2, shapes: "11, 9-2", cues: cpf}
  ca.sin: {is: Canadian social insurance number, shapes: "3-3-3, 3 3 3", cues: "sin, nas, social insurance, assurance sociale"}
  ch.ssn: {is: Swiss social security number, sure: 3.4.4.2, shapes: "13, 3 4 4 2", cues: "ahv, avs"}
  cl.rut: {is: Chilean RUT, sure: "2.3.3-X, 1.3.3-X", shapes: "8-X, 7-X, 8X", cues: rut, pattern: '([0-4]\d|\d)\d{6}[\dK]$'}
  cn.ric: {is: Chinese resident identity number, sure: 17X, shapes: 6 8 3X, cues: "身份证, 身份证号, 身份证号码"}
  cr.cpf: {is: Costa Rican identity number, cued: "1-4-4, 2-4-4", cues: cedula}
  cr.cr: {is: Costa Rican residence number, cued: "12", cues: dimex}
  cu.ni: {is: Cuban identity number, cued: "11", cues: "carne de identidad, carnet de identidad"}
  cz.rc: {is: Czech or Slovak birth number, shapes: "10, 6/4, 6 4", cued: 6/3, cues: "rodne cislo, rc"}
  do.cedula: {is: Dominican identity number, shapes: 3-7-1, cues: cedula}
  ec.ci: {is: Ecuadorian identity number, shapes: "10, 9-1", cues: cedula}
  ee.ik: {is: Estonian or Lithuanian personal code, shapes: "11", cues: "isikukood, asmens kodas"}
  es.dni: {is: Spanish identity number, sure: 2.3.3-A, shapes: "8A, 8-A, 8 A, 2.3.3A", cues: "dni, nif"}
  es.nie: {is: Spanish foreigner's number, sure: "A7A, A-7-A", shapes: "A-7A, A7-A, A 7 A", cues: "nie, nif"}
  fi.hetu: {is: Finnish personal identity code, sure: "6-3A, 6A3X, 6+3X", shapes: 6-4, cues: "hetu, henkilotunnus"}
  fr.nir: {is: French social security number, sure: "1 2 2 1X 3 3 2, 1 2 2 1X 3 3-2", shapes: "6X8, 13 2", cues: "nir, insee, secu, securite sociale"}
  gb.upn: {is: English pupil number, shapes: "A12, A11A", cues: upn}
  gr.amka: {is: Greek social security number, shapes: "11", cues: "amka, αμκα"}
  hr.oib: {is: Croatian personal number, shapes: "11, AA11", cues: oib}
  id.nik: {is: Indonesian identity number, shapes: "16", cues: "nik, ktp"}
  ie.pps: {is: Irish personal public service number, shapes: "7A, 7AA", cues: "pps, ppsn"}
  il.idnr: {is: Israeli identity number, shapes: 8-1, cued: 7-1, cues: "teudat zehut, mispar zehut, זהות"}
  in_.aadhaar: {is: Indian Aadhaar number, shapes: "12, 4 4 4, 4-4-4", cues: "aadhaar, aadhar, uidai"}
  in_.epic: {is: Indian voter number, shapes: AAA7, cues: "epic, voter"}
  in_.vid: {is: Indian virtual identity number, shapes: "16, 4 4 4 4", cues: "vid, aadhaar"}
  is_.kennitala: {is: Icelandic identity number, shapes: "10, 6-4", cues: "kennitala, kt", pattern: "[0-3]"}
  it.codicefiscale: {is: Italian fiscal code, sure: "AAAAAA2A2AXXXA, AAA AAA 2A2 A3A", cues: codice fiscale}
  jp.in_: {is: Japanese individual number, shapes: "12, 4 4 4, 4-4-4", cues: "my number, マイナンバー, 個人番号"}
  kr.rrn: {is: South Korean resident number, sure: 6-7, shapes: "13", cues: "rrn, 주민등록번호"}
  lv.pvn: {is: Latvian personal code, shapes: "11, 6-5", cues: personas kods, pattern: "[0-3]"}
  mu.nid: {is: Mauritian identity number, shapes: A12X, cues: "nid, nic"}
  mx.curp: {is: Mexican CURP, sure: AAAA6AAAAAAX1, cues: curp}
  my.nric: {is: Malaysian identity card number, shapes: 6-2-4, cues: "nric, mykad"}
  nl.bsn: {is: Dutch citizen service number, shapes: "9, 4.2.3, 3.3.3, 3 3 3, 4 2 3", cues: "bsn, burgerservicenummer, sofinummer"}
  nl.identiteitskaartnummer: {is: Dutch passport or identity card number, cued: AAXXXXXX1, cues: "paspoort, paspoortnummer, identiteitskaart, documentnummer"}
  nl.onderwijsnummer: {is: Dutch student number, shapes: "9, 4.2.3", cues: onderwijsnummer}
  no.fodselsnummer: {is: Norwegian birth number, sure: "6 5, 6-5", shapes: "11", cues: "fødselsnummer, fodselsnummer, fnr, personnummer"}
  pe.cui: {is: Peruvian identity number, shapes: "8-X", cued: "8", cues: "dni, cui"}
  pk.cnic: {is: Pakistani identity card number, sure: 5-7-1, cues: cnic}
  pl.pesel: {is: Polish PESEL, shapes: "11", cues: pesel}
  pt.cc: {is: Portuguese citizen card number, sure: 8 1 AA1, shapes: 9AA1, cues: cartao de cidadao}
  ro.cnp: {is: Romanian personal code, shapes: "13", cues: cnp}
  se.personnummer: {is: Swedish personal number, shapes: "10, 12, 6-4, 6+4, 8-4", cues: "personnummer, pnr"}
  si.emso: {is: Slovenian or former Yugoslav citizen number, shapes: "13", cues: "emso, jmbg"}
  th.pin: {is: Thai identity number, sure: "1-4-5-2-1, 1 4 5 2 1", shapes: "13", cues: thai id}
  tr.tckimlik: {is: Turkish identity number, shapes: "11", cues: "kimlik, tckn, tc"}
  za.idnr: {is: South African identity number, shapes: "13, 6 4 2 1, 6 4 3, 6 7", cues: "sa id, rsa id"}
  at.vnr: {is: Austrian social security number, shapes: "10, 4 6, 4 2 2 2", cues: "svnr, vsnr, versicherungsnummer, sozialversicherungsnummer"}
  dk.cpr: {is: Danish personal number, shapes: 6-4, cues: "cpr, personnummer"}

health_number:
  ca.bc_phn: {is: British Columbia health number, shapes: "10, 4 3 3", cues: "phn, health number, carecard"}
  gb.nhs: {is: NHS number, shapes: "10, 3 3 4, 3-3-4", cues: "nhs, chi"}

tax_id:
  ad.nrt: {is: Andorran tax number, cued: A-6-A, cues: nrt, pattern: "[EF]"}
  al.nipt: {is: Albanian tax number, cued: A8A, cues: "nipt, nuis"}
  ar.cuit: {is: Argentine tax number, sure: 2-8-1, shapes: "11", cues: "cuit, cuil", pattern: "2"}
  at.tin: {is: Austrian tax number, sure: 2-3/4, shapes: 2 3/4, cues: "abgabenkontonummer, steuernummer"}
  au.tfn: {is: Australian tax file number, shapes: "9, 3 3 3, 3-3-3", cued: 2 3 3, cues: "tfn, tax file"}
  az.voen: {is: Azerbaijani tax number, shapes: "10, 3 3 4", cues: voen, pattern: '\d{9}2'}
  by.unp: {is: Belarusian tax number, shapes: AA7, cues: "unp, унп"}
  co.nit: {is: Colombian tax number, shapes: "2.3.3-1, 1.3.3.3-1, 8-1, 10-1", cues: nit}
  de.idnr: {is: German tax identification number, shapes: "11, 2 3 3 3", cues: "idnr, steuer id, steueridentifikationsnummer, identifikationsnummer"}
  de.stnr: {is: German tax number, cued: "3/3/5, 2/3/5, 3/4/4, 5/5, 13", cues: "steuernummer, stnr, st nr"}
  dz.nif: {is: Algerian tax number, cued: "15, 20", cues: nif}
  eg.tn: {is: Egyptian tax number, cued: 3-3-3, cues: الضريبي}
  fi.veronumero: {is: Finnish tax number, cued: "12", cues: veronumero}
  fr.nif: {is: French tax number, sure: 2 2 3 3 3, shapes: "13", cues: "numero fiscal, spi, nif"}
  gb.utr: {is: UK taxpayer reference, shapes: "10, 5 5", cues: utr}
  gh.tin: {is: Ghanaian tax number, shapes: A9X, cues: ghana tin, pattern: P}
  gn.nifp: {is: Guinean tax number, cued: 3-3-3, cues: nifp}
  gt.nit: {is: Guatemalan tax number, shapes: 7-X, cued: 6-X, cues: nit}
  id.npwp: {is: Indonesian tax number, sure: 2.3.3.1-3.3, cues: npwp}
  in_.pan: {is: Indian permanent account number, sure: AAAAA4A, cues: pan, pattern: "...P"}
  ke.pin: {is: Kenyan tax number, cued: A9A, cues: "kra, kra pin", pattern: A}
  li.peid: {is: Liechtenstein tax number, cued: "7", cues: peid}
  mx.rfc: {is: Mexican tax number, shapes: "AAAA6XXX, AAAA 6 XXX, AAAA-6-XXX", cues: rfc}
  mz.nuit: {is: Mozambican tax number, shapes: "9, 3 3 3", cues: nuit, pattern: "[1-3]"}
  nz.ird: {is: New Zealand tax number, shapes: "8, 9, 2-3-3, 3-3-3", cues: ird}
  pe.ruc: {is: Peruvian tax number, shapes: "11", cues: ruc, pattern: "1"}
  pt.nif: {is: Portuguese tax number, shapes: "9, 3 3 3", cues: "nif, contribuinte", pattern: "[1-3]|45"}
  py.ruc: {is: Paraguayan tax number, shapes: 7-1, cued: 6-1, cues: ruc}
  ru.inn: {is: Russian tax number, shapes: "12", cues: "inn, инн"}
  sv.nit: {is: Salvadoran tax number, sure: 4-6-3-1, shapes: "14", cues: nit}
  tr.vkn: {is: Turkish tax number, shapes: "10", cues: "vkn, vergi"}
  ua.rntrc: {is: Ukrainian tax number, shapes: "10", cues: "рнокпп, іпн"}
  us.itin: {is: US individual taxpayer number, sure: 3-2-4, cues: itin}
  us.atin: {is: US adoption taxpayer number, sure: 3-2-4, cues: atin, pattern: '9\d\d93'}
  us.ptin: {is: US tax preparer number, cued: A-8, cues: ptin}
  ve.rif: {is: Venezuelan tax number, sure: A-8-1, shapes: A9, cues: rif, pattern: "[VEP]"}
  vn.mst: {is: Vietnamese tax number, cued: "10", cues: "mst, ma so thue"}
  za.tin: {is: South African tax number, cued: 9-1, cues: sars}
