// Words that any rule holds, and those with which an answer frames one. The checks read "not" and "may" themselves.
export const CHINESE_FILLER = [
  '中华人民共和国|根据|依据|依照|按照|相关|有关|规定|应当|应该|必须|可以|不得|不能|禁止|严禁|允许|[有无]权|无需|需要|如果|或者|以及|并且|而且|但是',
  '因此|所以|此外|另外|同时|首先|其次|最后|总之|综上所述|综上|也就是说|具体来说|具体而言|例如|比如|其中|通常|一般',
  '(?:要求)?如下|应(?![急用对])|[大小高低少多]于|至少|至多|最[多少高低长短迟晚]|然后|可能|某些|[仍依]然|同样',
  '您好|注意|以上|以下|下列|进行|予以|[的了是在和与或及并且其该您你我这那也还都就则将被把由对等为不未]',
].join('|');
export const ENGLISH_FILLER = new Set(
  `a about according additionally all also an and any are as at based be been being both but by can cannot could do does
  each finally for from further furthermore had has have he her his however i if in into is it its may might moreover must
  need no not note of on or per s shall she should so such than that the their them then there therefore these they this those
  to under was we were when where which while who will with would you your`.split(/\s+/),
);

/** Words that are not marked as a difference when nothing else is beside them. */
export const SLIGHT =
  /^(?:[的了是在其该这那也还都就则将会把被对为给来去]{1,2}|an?|the|is|are|be|of|to|its?|that|which)$/i;
