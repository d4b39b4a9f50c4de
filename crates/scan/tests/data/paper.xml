<?xml version="1.0" encoding="utf-8" ?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) Journal Archiving and Interchange DTD v1.2 20190208//EN"
                  "JATS-archivearticle1.dtd">
<article xmlns:mml="http://www.w3.org/1998/Math/MathML" xmlns:xlink="http://www.w3.org/1999/xlink" dtd-version="1.2" article-type="other">
<front>
<journal-meta>
<journal-id></journal-id>
<journal-title-group>
</journal-title-group>
<issn></issn>
<publisher>
<publisher-name></publisher-name>
</publisher>
</journal-meta>
<article-meta>
<title-group>
<article-title>A made-up trial of walking after hip
surgery</article-title>
</title-group>
</article-meta>
</front>
<body>
<sec id="methods">
  <title>Methods</title>
  <p>We allotted 412 patients (median age 74, IQR 68–81) to walking or
  usual care. <italic>P</italic> &lt; 0.05 was considered
  significant.</p>
</sec>
<sec id="results">
  <title>Results</title>
  <p>Fewer walkers were readmitted (hazard ratio 0.80, 95% confidence
  interval 0.65 to 0.98; <italic>P</italic> = 0.03), and their pain was
  lower (mean difference −1.20 points, 95% CI −2.10 to −0.30). Falls
  affected 19.6% (95% CI 15.9–23.7) of all patients. Walkers slept
  better, <italic>t</italic>(410) = −2.20, <italic>p</italic> = .028,
  and more of them went home, <italic>χ</italic><sup>2</sup>(1,
  <italic>N</italic> = 412) = 4.10, <italic>p</italic> ≤ .05. Their gait
  was faster, <italic>F</italic><sub>1,410</sub> = 36.2,
  <italic>p</italic> = 3.9 × 10<sup>−9</sup>. Mood did not clearly
  differ (odds ratio 0.74, 95% CI 0.50–1.10; <italic>P</italic> =
  0.04).</p>
  <table-wrap>
    <table>
      <thead>
        <tr>
          <th>Outcome</th>
          <th>Result</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <td>Infection</td>
          <td>RR 1.50 (95% CI 1.10 to 2.05)</td>
        </tr>
      </tbody>
    </table>
  </table-wrap>
</sec>
</body>
<back>
</back>
</article>
