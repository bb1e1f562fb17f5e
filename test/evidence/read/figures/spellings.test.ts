import assert from 'node:assert/strict';
import { flagged } from './flagged.ts';

const EQUAL = [
  '三十日|30天|３０日|**30**日|30 个自然日|30 days|thirty (30) days|a 30-day period|30 calendar days',
  '十个工作日|10个工作日|10 **个工作日**|10工作日|10 working days|ten business days|10 Working Days',
  '两年|二年|2年|24个月|two years|2-year',
  '半年|六个月|6个月|six months|half a year',
  '一年半|18个月|1.5年|one and a half years|six quarters|6 quarters',
  '一个半月|1.5个月',
  '十万元|10万元|100,000元|100000 元|10 万元|人民币10万元|壹拾万元|RMB 100,000|¥100,000|100,000 yuan|one hundred thousand yuan|a hundred thousand yuan',
  '一万五千元|1.5万元|1万5千元|15000元|一点五万元',
  '一百零五元|105元',
  '1.2亿元|一亿二千万元|12000万元|120 million yuan',
  '$5 million|$5,000,000|USD 5m|five million dollars|500万美元',
  '百分之五|５％|5%|5 %|百分之5|5 percent|five per cent|$5\\%$',
  '万分之五|0.05%|0.5‰|千分之零点五|百分之零点零五',
  '百分之百|100%|百分之一百',
  '三分之二|2/3|two-thirds',
  '1 1/2 inches|1.5 inches|1½ inches',
  '三倍|3倍|three times',
  '每小时120公里|120km/h|120 km/h|120公里/小时|120千米每小时|每小时一百二十千米|120 kilometres per hour|120 kph',
  '60 mg/km|60mg/km|60毫克/公里|每公里60毫克|0.06 g/km|60 milligrams per kilometer',
  '五万公里|50,000公里|5万千米|五万千米|50000 km|50 000 km',
  '4,536 kilograms|4536 kg|4536千克|4.536吨',
  '500 ohms/volt|500 Ω/V|500欧姆/伏|500 ohms per volt',
  '6.0×10^11|6×10¹¹',
  '记12分|记十二分|12 points',
  '十八周岁|18岁|18 years old',
  '2023年7月1日|2023-07-01|2023/7/1|2023.7.1|二〇二三年七月一日|2023 年 7 月 1 日|July 1, 2023|1 July 2023|Jul. 1st, 2023|7/1/2023',
  '2023年7月|July 2023|2023-07',
  '17:00|5 pm|5:00 p.m.',
  '第十二条|第12条|第 **12** 条|Article 12|Art. 12|Article XII',
  '第一百一十条|第110条|第一百十条',
  '第三章|第3章|Chapter 3|Chapter III',
  '§ 573.6(c)|§573.6(c)|49 CFR 573.6(c)|Section 573.6(c)|49 C.F.R. § 573.6(c)',
  'S4.2|section 4.2|第4.2条|paragraph S4.2',
  'GB18352.6—2016|GB 18352.6-2016|ＧＢ １８３５２．６－２０１６|gb_18352.6-2016.pdf|GB 18352.6 – 2016',
  'GB/T 18384-2020|GB/T18384—2020|GBT 18384-2020|GB_T_18384-2020',
  'ISO 26262-3:2018|ISO26262-3：2018',
  'UN R155|UN-R155|ECE R155|UN Regulation No. 155|UNECE R155|R155',
  'FMVSS 138|FMVSS No. 138|FMVSS138|Standard No. 138|49 CFR 571.138',
  '国六b|国6b|国VI b|国Ⅵb|国六B|国六（b）|China 6b|China VI-b',
  'Euro 6d|欧6d|欧六d|EURO 6d',
  '国发[2019]3号|国发〔2019〕3号|国发【2019】3号|国发（2019）3号',
].map((line) => line.split('|'));

/** Neither supports the other. */
const DIFFERENT = [
  '10日|10个工作日|10个月|10年|10元|10万元|10%|10倍|10次|第十条|10公里|10米',
  '10 days|10 working days|10 months|10 percent|10 kg|10 pounds|$10',
  '5日|15日|50日|0.5日|2.5日|2023年7月5日',
  '五日|十五日|二十五日|五十日',
  '60 mg/km|60 g/km|60 mg|60 mg/kWh',
  '120 km/h|120 mph|120 m/s',
  '百分之五|千分之五|万分之五',
  'GB 18384-2020|GB/T 18384-2020|GB 18384-2015|GB 18385-2020',
  'UN R155|UN R156|FMVSS 155',
  '国六a|国六b|Euro 6b|国五',
  '2023年7月1日|2023年1月7日|2024年7月1日|2023年7月11日',
  '第十二条|第二十条|第十二章|第十二条之一',
  'S4.2|S4.3|S4.21|S5.4.2',
  '§ 573.6(c)(9)|§ 573.6(c)(7)|§ 573.7(c)(9)',
  '国发[2019]3号|国发[2018]3号|国发[2019]4号',
].map((line) => line.split('|'));

const pairs = (group: string[]) => group.flatMap((a) => group.filter((b) => b !== a).map((b) => [a, b]));

describe('spellings of a figure', () => {
  for (const group of EQUAL) {
    it(`takes ${group.slice(0, 3).join(', ')} and their like for one value`, () => {
      assert.deepEqual(
        pairs(group).filter(([a, b]) => flagged(a, b).length > 0),
        [],
      );
      assert.deepEqual(
        group.filter((spelling) => flagged(spelling, 'Nothing.').length !== 1),
        [],
      );
    });
  }

  for (const group of DIFFERENT) {
    it(`tells apart ${group.slice(0, 3).join(', ')}`, () => {
      assert.deepEqual(
        pairs(group).filter(([a, b]) => flagged(a, b).length === 0),
        [],
      );
    });
  }
});
